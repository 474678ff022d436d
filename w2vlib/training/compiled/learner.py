"""Set up a run: its matrices and its threads."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

import numpy as np

from ... import sgd
from ...maths.losses import sigmoid_error, softmax_error
from ...support import Matrix, uninterrupted
from ..batches import Batches
from ..loop import Learn, Tally
from . import compiling


def learner(batches: Batches, compiled: bool) -> tuple[Matrix, Matrix, Learn]:
    """V and U, all zeros, and a function that trains them for one round."""
    with compiling():
        from . import lanes, step  # numba is slow to import, so not until it is needed

    settings, size = batches.settings, len(batches.keep)
    room = min(size, len(batches.corpus) // batches.count * (1 + settings.negatives)) if batches.lanes == 2 else 0
    room = size if room and settings.objective == "hierarchical" else room
    train_batch: Callable[[Matrix, Matrix, Any, bool], float]
    if compiled and settings.objective != "softmax":
        V, U = (step.padded_zeros(size + room, settings.dim) for _ in range(2))
        train_batch = step.train_batch
    else:
        V, U = np.zeros((2, size + room, settings.dim))
        train_batch = partial(sgd.train_batch, link=softmax_error if settings.objective == "softmax" else sigmoid_error)
    pool = ThreadPoolExecutor(max(1, batches.lanes))
    pair = lanes.Lanes(V, U, size, pool)

    def train(batch: Any) -> Tally:
        with np.errstate(over="ignore", invalid="ignore"):  # the loop reports divergence
            return batches.tally(batch, train_batch(V, U, batch, settings.architecture == "cbow"))

    def learn(part: int, done: int) -> Tally:
        draw = partial(batches.draw, part, done)
        with uninterrupted():  # the first round may compile
            if batches.lanes == 1:
                return train(draw(0))
            if batches.lanes == 2:
                tallies = pair.train(draw, train)
            else:  # that many stale copies would make worse vectors, so the threads share every row, as in word2vec.c
                tallies = list(pool.map(lambda lane: train(draw(lane)), range(batches.lanes)))
        return Tally(*map(sum, zip(*tallies)))

    return V[:size, : settings.dim], U[:size, : settings.dim], learn
