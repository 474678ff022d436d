"""What the tiles must beat: the same step as plain numba loops, compiled for one dimension at a time."""

import math
from functools import cache
from typing import Any

import numpy as np
from numba import float32, njit, uintp

from w2vlib.support import Matrix
from w2vlib.training.batches import Batch


def train_batch(V: Matrix, U: Matrix, batch: Batch, average: bool) -> float:
    """As `step.train_batch`, for skip-gram alone."""
    return plain_step(V.shape[1])(V, U, *batch)


@cache
def plain_step(dim: int) -> Any:
    @njit(fastmath=True, error_model="numpy")
    def run(
        V: Any, U: Any, words: Any, starts: Any, stops: Any, rows: Any, labels: Any, lengths: Any, rates: Any
    ) -> float:
        most, k, one = (stops - starts).max(), rows.shape[1], float32(1)
        H, G = np.empty((most, dim), np.float32), np.empty((most, dim), np.float32)
        steps, signs, terms = (
            np.zeros(most * k + 8, np.float32),
            np.zeros(most * k + 8, np.float32),
            np.ones(most * k + 8, np.float32),
        )
        inputs, loss = np.empty(most, np.uintp), 0.0
        for t in range(len(words)):
            n = stops[t] - starts[t] - 1
            for i in range(n):
                inputs[i] = w = uintp(words[starts[t] + i + (starts[t] + i >= t)])
                for d in range(dim):
                    H[i, d], G[i, d] = V[w, d], 0
                for j in range(k):
                    row, score = uintp(rows[t, j]), float32(0)
                    for d in range(dim):
                        score += H[i, d] * U[row, d]
                    steps[uintp(i * k + j)], signs[uintp(i * k + j)] = score, 1 - 2 * labels[t, j]
            for p in range((n * k + 7) // 8 * 8):
                x = min(max(signs[p] * steps[p], float32(-16)), float32(16)) * float32(1 / 64)
                e = one + x * (one + x * (float32(1 / 2) + x * (float32(1 / 6) + x * float32(1 / 24))))
                for _ in range(6):
                    e *= e
                steps[p], terms[p] = -rates[t] * signs[p] * e / (one + e), one + e
            odds = 1.0
            for p in range(n * k):
                odds *= terms[p]
            loss += math.log(odds)
            for j in range(k):
                row = uintp(rows[t, j])
                for i in range(n):
                    step = steps[uintp(i * k + j)]
                    for d in range(dim):
                        G[i, d] += step * U[row, d]
            for j in range(k):
                row = uintp(rows[t, j])
                for i in range(n):
                    step = steps[uintp(i * k + j)]
                    for d in range(dim):
                        U[row, d] += step * H[i, d]
            for i in range(n):
                w = inputs[i]
                for d in range(dim):
                    V[w, d] += G[i, d]
        return loss

    return run
