"""Average each word's rows of a large matrix, and add to them, on two cores.

The time goes on fetching rows. But rows that belong to just the same words, as those of "zombi" and "ombie" do, always
get the same changes. So each such family starts alike, and is stored once, as its sum.
"""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
from numba import njit

from ...support import Ids, Matrix, Vector
from ..loop import small_random
from . import compiling
from .step import padded_zeros
from .tiles import COLUMNS, add_at, load, prefetch, store


@njit(cache=True, nogil=True, _nrt=False)
def gather(G: Matrix, rows: Ids, starts: Ids, shares: Vector, words: Ids, out: Matrix, lane: int) -> None:
    """out[n] = the sum of words[n]'s rows times the word's share, for every other n."""
    for n in range(lane, len(words), 2):
        first, stop, soon = starts[words[n]], starts[words[n] + 1], starts[words[min(n + 2, len(words) - 1)]]
        for at in range(0, G.shape[1], COLUMNS):
            total = load(G, rows[first], at)
            for p in range(first + 1, stop):
                total = total + load(G, rows[p], at)
                prefetch(G, rows[min(soon + p - first - 1, len(rows) - 1)], at)
            store(out, n, at, total * shares[words[n]])


@njit(cache=True, nogil=True, _nrt=False)
def scatter(G: Matrix, rows: Ids, starts: Ids, shares: Vector, words: Ids, changes: Matrix, lane: int) -> None:
    """Add changes[n] to each of words[n]'s rows: in one lane the even rows, and in the other the odd."""
    for n, word in enumerate(words):
        for p in range(starts[word], starts[word + 1]):
            if rows[p] % 2 == lane:
                for at in range(0, G.shape[1], COLUMNS):
                    add_at(G, rows[p], at, load(changes, n, at) * shares[rows[p]])


class Pieces:
    """A random matrix G, in which word w owns `rows[starts[w] : starts[w + 1]]`. A row takes its share of a change."""

    def __init__(self, rows: Ids, starts: Ids, shares: Vector, dim: int, seed: int) -> None:
        lengths, owners = np.diff(starts), np.zeros(len(shares), np.uint64)
        tags = np.random.default_rng(0).integers(2**64, size=len(lengths), dtype=np.uint64)
        np.add.at(owners, rows, tags.repeat(lengths))  # rows with the same sum of tags have the same words
        _, eldest, self.family, sizes = np.unique(owners, return_index=True, return_inverse=True, return_counts=True)
        kept = eldest[self.family[rows]] == rows
        self.dim, self.sizes, self.sums = dim, sizes.astype(np.float32), padded_zeros(len(sizes), dim)
        self.sums[:, :dim] = self.sizes[:, None] * small_random((len(sizes), dim), seed)
        self.table = self.sums, self.family[rows[kept]].astype(np.int32), np.append(0, kept.cumsum())[starts]
        self.of_word, self.of_family = (1 / lengths).astype(np.float32), shares[eldest] * self.sizes
        self.buffer, self.pool = padded_zeros(len(starts), dim), ThreadPoolExecutor(2)

    def matrix(self, out: Matrix | None = None) -> Matrix:
        """G, as it now stands."""
        return (self.sums[:, : self.dim] / self.sizes[:, None]).take(self.family, 0, out, mode="clip")

    def run(self, function: Callable[..., None], shares: Vector, words: Ids) -> None:
        """Call `gather` or `scatter` in both lanes."""
        with compiling():
            list(self.pool.map(partial(function, *self.table, shares, words, self.buffer), (0, 1)))

    def means(self, words: Ids) -> Matrix:
        """The mean of each word's rows. It lasts until the next call."""
        self.run(gather, self.of_word, words)
        return self.buffer[: len(words), : self.dim]

    def add(self, words: Ids, changes: Matrix) -> None:
        """Add each word's change to all of its rows."""
        self.buffer[: len(words), : self.dim] = changes
        self.run(scatter, self.of_family, words)
