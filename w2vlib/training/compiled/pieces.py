"""Average each word's rows of a large matrix, and add to them, on two cores."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from numba import njit

from ...support import Ids, Matrix, Vector
from . import compiling
from .step import padded_zeros
from .tiles import COLUMNS, add_at, load, prefetch, store


@njit(cache=True, nogil=True, _nrt=False)
def gather(G: Matrix, rows: Ids, starts: Ids, _: Vector, words: Ids, out: Matrix, lane: int) -> None:
    """out[n] = the mean of words[n]'s rows, for every other n."""
    for n in range(lane, len(words), 2):
        first, stop, soon = starts[words[n]], starts[words[n] + 1], starts[words[min(n + 2, len(words) - 1)]]
        share = 1 / (stop - first)
        for at in range(0, G.shape[1], COLUMNS):
            total = load(G, rows[first], at)
            for p in range(first + 1, stop):
                total = total + load(G, rows[p], at)
                prefetch(G, rows[min(soon + p - first - 1, len(rows) - 1)], at)
            store(out, n, at, total * share)


@njit(cache=True, nogil=True, _nrt=False)
def scatter(G: Matrix, rows: Ids, starts: Ids, shares: Vector, words: Ids, changes: Matrix, lane: int) -> None:
    """Add changes[n] to each of words[n]'s rows: in one lane the even rows, and in the other the odd."""
    for n, word in enumerate(words):
        for p in range(starts[word], starts[word + 1]):
            if rows[p] % 2 == lane:
                for at in range(0, G.shape[1], COLUMNS):
                    add_at(G, rows[p], at, load(changes, n, at) * shares[rows[p]])


class Pieces:
    """The matrix G, in which word w owns `rows[starts[w] : starts[w + 1]]`. Each row takes its share of a change."""

    def __init__(self, rows: Ids, starts: Ids, shares: Vector, dim: int) -> None:
        self.shared, self.buffer = (
            (padded_zeros(len(shares), dim), rows, starts, shares),
            padded_zeros(len(starts), dim),
        )
        self.G, self.pool = self.shared[0][:, :dim], ThreadPoolExecutor(2)

    def run(self, function: Callable[..., None], words: Ids) -> None:
        """Call `gather` or `scatter` in both lanes."""
        with compiling():
            list(self.pool.map(partial(function, *self.shared, words, self.buffer), (0, 1)))

    def means(self, words: Ids) -> Matrix:
        """The mean of each word's rows. It lasts until the next call."""
        self.run(gather, words)
        return self.buffer[: len(words), : self.G.shape[1]]

    def add(self, words: Ids, changes: Matrix) -> None:
        """Add each word's change to all of its rows."""
        self.buffer[: len(words), : self.G.shape[1]] = changes
        self.run(scatter, words)
