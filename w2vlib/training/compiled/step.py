"""The compiled twin of `sgd.py`, for the four sigmoid models. A test holds the two to the same update.

It works on tiles (see `tiles.py`): 16 columns of a few rows of U at a time. The step for each height of tile serves
every objective and dim.
"""

import math
from functools import cache
from typing import Any

import numpy as np
from numba import intp, njit, uintp

from ...support import Ids, Matrix, Vector
from ..batches import Batch
from . import compiling
from .tiles import COLUMNS, add_at, load, load_upright, prefetch, product, some_rows, store, sum_across, sum_down, zeros

TALLEST = 8  # rows in a tile; that many fill the registers of a processor with AVX2


def padded_zeros(size: int, dim: int) -> Matrix:
    """Rows of whole tiles, each starting on a cache line. The padding stays zero through training."""
    columns = math.ceil(dim / COLUMNS) * COLUMNS
    memory = np.zeros(size * columns + COLUMNS, np.float32)
    start = -memory.ctypes.data % 64 // 4
    return memory[start : start + size * columns].reshape(size, columns)


def train_batch(V: Matrix, U: Matrix, batch: Batch, average: bool) -> float:
    """As `sgd.train_batch`, for matrices made by `padded_zeros`."""
    for ids, matrix in ((batch.words, V), (batch.rows, U)):
        if ids.view(np.uint32).max(initial=0) >= len(matrix):  # compiled code does not check its indices
            raise ValueError(f"Word ids must be from 0 to {len(matrix) - 1}; got {ids.min()} to {ids.max()}.")
    n, k = int((batch.stops - batch.starts).max(initial=1)), batch.rows.shape[1]
    signs, steps = (padded_zeros(2, n * (k + TALLEST) + 2 * COLUMNS) for _ in range(2))
    height = math.ceil(k / math.ceil(k / TALLEST))  # tiles of one height that cover the rows with little to spare
    inputs, H = np.zeros(n, np.intp), padded_zeros(n + 1, V.shape[1])
    with compiling():
        return compiled_step(height, average)(V, U, *batch, inputs, H, signs, steps)


@njit(inline="always")
def exp(x: Any) -> Any:
    """eˣ as (e^(x/64))⁶⁴, from a short Taylor series. Past ±16 the sigmoid is flat, so x is clipped."""
    x = min(max(x, -16), 16) * (1 / 64)
    y = 1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24))))
    for _ in range(6):
        y = y * y
    return y


@cache
def compiled_step(height: int, average: bool) -> Any:
    """The step for one architecture and tiles of this many rows. It is compiled on first use, and then kept on disk."""

    @njit(cache=True, nogil=True, error_model="numpy", _nrt=False)
    def train_windows(
        V: Matrix, U: Matrix,
        words: Ids, starts: Ids, stops: Ids, rows: Ids, labels: Ids, lengths: Ids, rates: Vector,
        inputs: Ids, H: Matrix, signs: Matrix, steps: Matrix,
    ) -> float:  # fmt: skip
        columns, last = V.shape[1], len(words) - 1
        loss, odds = 0.0, 1.0
        for t in range(len(words)):
            n, k = stops[t] - starts[t] - 1, intp(lengths[t])
            if n == 0:
                continue
            hidden = 1 if average else n  # how many rows H has
            for i in range(n):
                inputs[i] = words[uintp(starts[t] + i + (starts[t] + i >= t))]  # step over the centre
            if average:
                for at in range(0, columns, COLUMNS):
                    h = zeros(1)
                    for i in range(n):
                        h = h + load(V, inputs[i], at)
                    store(H, 0, at, h * (1 / n))

            # The scores, H @ U[rows].T, a tile at a time, each with a sign: −1 for yes, +1 for no, 0 for spare.
            size = 0
            for j in range(0, k, height):
                ids = some_rows(rows, t, j, k, height)
                for r in range(height):
                    signs[1, r] = 1 - 2 * labels[t, uintp(j + r)] if j + r < k else 0
                sign = load(signs, 1, 0)
                for i in range(hidden):
                    source, row = (H, 0) if average else (V, inputs[i])
                    products = zeros(height)
                    for at in range(0, columns, COLUMNS):
                        h = load(source, row, at)
                        store(H, i, at, h)  # kept for U's update, when V will have moved
                        products = products + load(U, ids, at) * h
                    store(steps, 0, size, sum_across(products))
                    store(signs, 0, size, sign)
                    size += height
            store(signs, 0, size, zeros(1))

            # The errors. With e = exp(sign × score), σ(score) − y is sign × e / (1 + e) and J is log(1 + e).
            for at in range(0, size, COLUMNS):
                s = load(signs, 0, at)
                e = exp(s * load(steps, 0, at)) * (s * s)
                store(steps, 0, at, -rates[t] * s * e / (1 + e))
                odds *= product(1 + e)
                if odds > 1e150:  # one logarithm for hundreds of terms
                    loss, odds = loss + math.log(odds), 1.0

            # V[inputs] += steps @ U[rows]
            for j in range(0, k, height):
                ids = some_rows(rows, t, j, k, height)
                for i in range(hidden):
                    step, row = load_upright(steps, 0, j * hidden + i * height, ids), inputs[i]
                    if average:
                        for at in range(0, columns, COLUMNS):
                            v_step = sum_down(step * load(U, ids, at))
                            if j:  # the tiles' steps add up below h, and reach the inputs once
                                v_step = v_step + load(H, 1, at)
                            if j + height < k:
                                store(H, 1, at, v_step)
                            else:
                                for each in range(n):
                                    add_at(V, inputs[each], at, v_step)
                    else:
                        for at in range(0, columns, COLUMNS):
                            add_at(V, row, at, sum_down(step * load(U, ids, at)))

            # U[rows] += steps.T @ H, while the rows of the windows to come are fetched from memory.
            soon, later = min(t + 2, last), words[min(t + 12, last)]
            for j in range(0, k, height):
                ids, next_ids = some_rows(rows, t, j, k, height), some_rows(rows, soon, j, lengths[soon], height)
                for at in range(0, columns, COLUMNS):
                    prefetch(U, next_ids, at)
                    prefetch(V, later, at)
                    u_step = zeros(height)
                    for i in range(hidden):
                        u_step = u_step + load_upright(steps, 0, j * hidden + i * height, ids) * load(H, i, at)
                    add_at(U, ids, at, u_step)
        return loss + math.log(odds)

    return train_windows
