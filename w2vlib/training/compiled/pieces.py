"""Average each word's rows of a large matrix, and add to them, on two cores.

The time goes on fetching rows. But rows that belong to just the same words, as those of "zombi" and "ombie" do, always
get the same changes. So each such family starts alike, and is stored once, as its sum.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numba import njit, uintp

from ...support import Ids, Matrix, Vector
from ..loop import small_random
from . import compiling
from .step import padded_zeros
from .tiles import COLUMNS, add_at, load, prefetch, store


@njit(cache=True, nogil=True, _nrt=False)
def gather(V: Matrix, words: Ids, before: Matrix, G: Matrix, shares: Vector, rows: Ids, starts: Ids, lane: int) -> None:
    """V[word] = before[n] = the sum of the word's rows times its share, for every other n."""
    for n in range(lane, len(words), 2):
        word, soon = words[n], starts[words[min(n + 2, len(words) - 1)]]
        first, stop = starts[word], starts[word + 1]
        for at in range(0, G.shape[1], COLUMNS):
            total = load(G, rows[first], at)
            for p in range(first + 1, stop):
                total = total + load(G, rows[p], at)
                prefetch(G, rows[min(soon + p - first - 1, len(rows) - 1)], at)
            store(before, n, at, total * shares[word])
        for d in range(V.shape[1]):
            V[uintp(word), d] = before[n, d]


@njit(cache=True, nogil=True, _nrt=False)
def scatter(
    V: Matrix, words: Ids, before: Matrix, G: Matrix, shares: Vector, rows: Ids, starts: Ids, change: Matrix
) -> None:
    """Add to each of a word's rows its share of V[word] − before[n]."""
    for n, word in enumerate(words):
        for d in range(V.shape[1]):
            change[0, d] = V[uintp(word), d] - before[n, d]
        soon = starts[words[min(n + 2, len(words) - 1)]] - starts[word]
        for p in range(starts[word], starts[word + 1]):
            row, later, share = rows[p], rows[min(soon + p, len(rows) - 1)], shares[rows[p]]
            for at in range(0, G.shape[1], COLUMNS):
                prefetch(G, later, at)
                add_at(G, row, at, load(change, 0, at) * share)


def only(kept: Vector, rows: Ids, starts: Ids) -> tuple[Ids, Ids]:
    """The `kept` entries of `rows`, and where each word's now start."""
    return rows[kept].astype(np.int32), np.append(0, kept.cumsum())[starts]


class Pieces:
    """A random matrix G, in which word w owns `rows[starts[w] : starts[w + 1]]`. A row takes its share of a change."""

    def __init__(self, rows: Ids, starts: Ids, shares: Vector, dim: int, seed: int) -> None:
        lengths, owners = np.diff(starts), np.zeros(len(shares), np.uint64)
        tags = np.random.default_rng(0).integers(2**64, size=len(lengths), dtype=np.uint64)
        np.add.at(owners, rows, tags.repeat(lengths))  # rows with the same sum of tags have the same words
        _, eldest, self.family, sizes = np.unique(owners, return_index=True, return_inverse=True, return_counts=True)
        self.dim, self.sizes, self.sums = dim, sizes.astype(np.float32), padded_zeros(len(sizes), dim)
        self.sums[:, :dim] = self.sizes[:, None] * small_random((len(sizes), dim), seed)
        self.table = only(eldest[self.family[rows]] == rows, self.family[rows], starts)
        self.halves = [only(self.table[0] % 2 == lane, *self.table) for lane in (0, 1)]  # no row has two writers
        self.of_word, self.of_family = (1 / lengths).astype(np.float32), shares[eldest] * self.sizes
        self.before, self.pool = padded_zeros(len(starts), dim), ThreadPoolExecutor(2)

    def matrix(self, out: Matrix | None = None) -> Matrix:
        """G, as it now stands."""
        return (self.sums[:, : self.dim] / self.sizes[:, None]).take(self.family, 0, out, mode="clip")

    def build(self, V: Matrix, words: Ids) -> None:
        """Set each word's row of V to the mean of its rows of G."""
        work = partial(gather, V, words, self.before, self.sums, self.of_word, *self.table)
        with compiling():
            list(self.pool.map(work, (0, 1)))

    def hand_back(self, V: Matrix, words: Ids) -> None:
        """Add each word's change, since `build` was given these words, to all of its rows of G."""
        work = partial(scatter, V, words, self.before, self.sums, self.of_family)
        with compiling():
            list(self.pool.map(lambda half: work(*half, padded_zeros(1, self.dim)), self.halves))
