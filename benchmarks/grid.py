"""Skip-gram at settings drawn at random, against gensim and against a plain numba step. GRID seeds the draw."""

import os
from functools import partial
from statistics import geometric_mean
from typing import Any

import numpy as np

import w2vlib as w2v
from w2vlib.training.batches import Batches
from w2vlib.training.compiled import step

from . import plain_step
from .timing import heading, interleaved, row
from .training import compare, review_lines, start


def points() -> dict[str, dict[str, Any]]:
    draws = np.random.default_rng(int(os.environ.get("GRID", 1904))).integers([2, 32, 2], [16, 301, 11], (10, 3))
    return {f"{k}, {d}, {m}": {"negatives": k, "dim": d, "window": m} for k, d, m in draws.tolist()}


def grid() -> None:
    """The first three points are scored. They and the corner train for five epochs, and the others for one."""
    start("analogies: gensim / ours", "SimLex")
    ratios = [
        compare(name, review_lines(), scored=n < 3, epochs=5 if n < 3 else 1, **settings)
        for n, (name, settings) in enumerate(points().items())
    ]
    row("geometric mean", "", "", f"{geometric_mean(ratios):.1f}×")
    compare("the hardest corner: 2, 300, 10", review_lines(), negatives=2, dim=300, window=10)


def tiles() -> None:
    """One batch on one thread. The plain step is compiled for each dimension, which its time leaves out."""
    heading("negatives, dim, window", "plain, ns a window", "tiles", "ratio")
    corpus, ratios = w2v.datasets.review_corpus(), []
    for name, settings in points().items():
        batch, runs, losses = Batches(corpus, w2v.Settings(**settings)).draw(0, 0), {}, []
        for module in (plain_step, step):
            V, U = (step.padded_zeros(len(corpus.vocabulary), settings["dim"]) for _ in range(2))
            V[:] = np.random.default_rng(0).normal(0, 0.01, V.shape)
            runs[module.__name__] = partial(module.train_batch, V, U, batch, False)
            losses.append(runs[module.__name__]())
        assert np.isclose(losses[0], losses[1], rtol=1e-3), "the two do not take the same steps"
        plain, tiled = (1e9 * min(times) / len(batch.words) for times in interleaved(runs, 5).values())
        ratios.append(plain / tiled)
        row(name, f"{plain:.0f}", f"{tiled:.0f}", f"{ratios[-1]:.1f}×")
    row("geometric mean", "", "", f"{geometric_mean(ratios):.1f}×")
