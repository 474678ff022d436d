"""GloVe (Pennington, Socher and Manning, 2014): fit dot products to the logarithms of co-occurrence counts.

The last column of V and of U holds each word's bias.
"""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from ..support import ArrayLike, Matrix, Progress, Vector, require_memory, require_positive, require_whole
from ..text.corpus import Corpus
from ..text.vocabulary import Vocabulary
from ..vectors.word_vectors import WordVectors
from .compiled import compiling
from .loop import run_epochs
from .settings import require_context


def weight(count: ArrayLike, x_max: float = 10, power: float = 0.75) -> Vector:
    """How much a pair matters: more the more often it was seen, up to `x_max` times."""
    return np.minimum(1, np.divide(count, x_max)) ** power


def glove_loss(v: Vector, u: Vector, log_count: float, f: float) -> tuple[float, Vector, Vector]:
    """One pair's loss, and its gradients for a row of V and a row of U. `f` is the pair's weight."""
    error = v[:-1] @ u[:-1] + v[-1] + u[-1] - log_count
    return f * error**2 / 2, f * error * np.append(u[:-1], 1), f * error * np.append(v[:-1], 1)


def step(W: Matrix, G: Matrix, c: int, o: int, log_count: float, f: float, rate: float) -> float:
    """One step of AdaGrad on one pair, in place. W is V and U stacked, and G holds their summed squared gradients."""
    loss, grad_v, grad_u = glove_loss(W[0, c], W[1, o], log_count, f)
    for row, gradient in (((0, c), grad_v), ((1, o), grad_u)):
        G[row] += gradient**2
        W[row] -= rate * gradient / np.sqrt(G[row])
    return loss


@dataclass(eq=False)
class GloVeModel:
    """The result of `train_glove`. The last column of V and of U holds the biases."""

    vocabulary: Vocabulary
    V: Matrix = field(repr=False)
    U: Matrix = field(repr=False)
    losses: list[float]  # for each epoch, the mean loss of one pair

    @cached_property
    def vectors(self) -> WordVectors:
        """V + U. The counts are symmetric, so the two are noisy copies of one answer."""
        return WordVectors(self.vocabulary.words, (self.V + self.U)[:, :-1], self.vocabulary.tokenizer)


def train_glove(
    corpus: Corpus,
    *,
    dim: int = 100,
    window: int = 10,
    epochs: int = 15,
    x_max: float = 10,
    learning_rate: float = 0.1,
    seed: int = 0,
    progress: Progress = True,
) -> GloVeModel:
    """Count the pairs within `window` places, and fit vectors to the counts. One seed always gives the same vectors."""
    with compiling():
        from ..counts import cooccurrence
        from .compiled.glove_step import GROUPS, glove_learner

    require_context(corpus)
    for name, value, least in (("dim", dim, 1), ("epochs", epochs, 1), ("seed", seed, 0)):
        require_whole(name, value, least)
    require_positive("x_max", x_max)
    require_positive("learning_rate", learning_rate)
    size = len(corpus.vocabulary)
    require_memory(28 * size * dim, f"Training {size:,} words with dim={dim:,}", "Lower dim or raise min_count")

    pairs = cooccurrence(corpus, window, fading=True).tocoo()
    counts, rng = pairs.data.astype(np.float32), np.random.default_rng(seed)
    W = (rng.random((2, size, dim + 1), np.float32) - 0.5) / dim
    G = np.full_like(W, 0.25)  # not zero, or the first step would be as long for a faint gradient as for a strong one
    learn = glove_learner(W, G, (pairs.row, pairs.col, np.log(counts), weight(counts, x_max)), learning_rate, rng)
    losses = list(run_epochs(learn, GROUPS, epochs, seed, learning_rate, progress))
    return GloVeModel(corpus.vocabulary, W[0], W[1], losses)
