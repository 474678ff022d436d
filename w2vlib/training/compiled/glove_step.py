"""The compiled twin of `glove.step`, run on every core. A test holds the two to the same update.

Words are dealt into groups, which cuts the table of pairs into blocks. The blocks along one diagonal share no row and
no column, so threads can train them at once, in any order, with one result (Gemulla and others, 2011).
"""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba import njit, uintp

from ...support import Ids, Matrix, Vector
from ..loop import Learn, Tally
from . import compiling
from .tiles import COLUMNS, prefetch

GROUPS = 16


@njit(cache=True, nogil=True, fastmath={"reassoc", "contract", "afn", "arcp"}, error_model="numpy", _nrt=False)
def train_pairs(W: Matrix, G: Matrix, centres: Ids, outsides: Ids, logs: Vector, weights: Vector, rate: float) -> float:
    """`glove.step` for each pair in turn. Returns the summed loss."""
    V, U, GV, GU, dim, loss, eta = W[0], W[1], G[0], G[1], uintp(W.shape[2] - 1), 0.0, np.float32(rate)
    for p in range(len(centres)):
        c, o, soon = uintp(centres[p]), uintp(outsides[p]), min(p + 3, len(centres) - 1)
        for at in range(0, W.shape[2], COLUMNS):
            for M in (V, GV):
                prefetch(M, centres[soon], at)
            for M in (U, GU):
                prefetch(M, outsides[soon], at)
        error = V[c, dim] + U[o, dim] - logs[p]
        for d in range(dim):
            error += V[c, d] * U[o, d]
        loss += weights[p] * error * error / 2
        error *= weights[p]
        for d in range(dim):
            grad_v, grad_u = error * U[o, d], error * V[c, d]
            GV[c, d] += grad_v * grad_v
            GU[o, d] += grad_u * grad_u
            V[c, d] -= eta * grad_v / np.sqrt(GV[c, d])
            U[o, d] -= eta * grad_u / np.sqrt(GU[o, d])
        GV[c, dim] += error * error
        GU[o, dim] += error * error
        V[c, dim] -= eta * error / np.sqrt(GV[c, dim])
        U[o, dim] -= eta * error / np.sqrt(GU[o, dim])
    return loss


def glove_learner(W: Matrix, G: Matrix, pairs: Sequence[Vector], rate: float, rng: np.random.Generator) -> Learn:
    """A function that trains one diagonal of blocks. `pairs` is the centres, outsides, log counts and weights."""
    group = rng.integers(GROUPS, size=len(W[0])).astype(np.uint8)
    block_of = group[pairs[0]] * np.uint8(GROUPS) + group[pairs[1]]
    members = np.split(np.argsort(block_of, kind="stable"), np.bincount(block_of, minlength=GROUPS**2).cumsum()[:-1])
    pool = ThreadPoolExecutor(os.cpu_count())

    def shuffled(rows: Ids, rng: np.random.Generator) -> list[Vector]:
        order = rng.permutation(len(rows))
        return [column.take(rows).take(order) for column in pairs]

    blocks = list(pool.map(shuffled, members, rng.spawn(len(members))))

    def learn(diagonal: int, done: int) -> Tally:
        chosen = [blocks[row * GROUPS + (row + diagonal) % GROUPS] for row in range(GROUPS)]
        with compiling():
            loss = sum(pool.map(lambda block: train_pairs(W, G, *block, float(rate)), chosen))
        size = sum(len(block[0]) for block in chosen)
        return Tally(loss, size, 50 * size)  # as if every log count were missed by 10

    return learn
