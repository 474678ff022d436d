"""Count which words are near which, a block of centre words at a time, on two cores."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from numba import njit
from scipy.sparse import csr_array

from ...support import Ids, Vector
from ...text.corpus import Corpus
from . import compiling

BLOCK = 2**22  # pairs


@njit(cache=True, nogil=True, _nrt=False)
def count_rows(
    text: Ids, places: Ids, starts: Ids, weights: Vector, row: Vector, columns: Ids, values: Vector, ends: Ids
) -> None:
    """For each centre word, add up its neighbours in the dense `row`, and move those to the sparse matrix."""
    size = 0
    for c in range(len(starts) - 1):
        for p in range(starts[c], starts[c + 1]):
            for side in range(-1, 2, 2):
                for j in range(len(weights)):
                    o = text[places[p] + side * (j + 1)]
                    if o == len(row):  # the document ends here
                        break
                    columns[size] = o
                    size += int(row[o] == 0)  # so the column is kept only the first time
                    row[o] += weights[j]
        for p in range(ends[c], size):
            values[p] = row[columns[p]]
            row[columns[p]] = 0
        ends[c + 1] = size


def blocks_of_rows(corpus: Corpus, weights: Vector) -> Iterator[csr_array]:
    """The rows of the co-occurrence matrix, in which a word j places away counts `weights[j - 1]`."""
    size = len(corpus.vocabulary)
    text = np.insert(corpus.ids, np.append(0, corpus.ends), size)  # an id of no word stands between the documents
    where = csr_array((np.ones(len(text), bool), text, np.arange(len(text) + 1, dtype=np.int32))).tocsc()
    room = np.append(0, np.minimum(2 * len(weights) * np.diff(where.indptr[:-1]).astype(int), size).cumsum())
    edges = np.unique([*room.searchsorted(range(0, room[-1], BLOCK)), size])

    def block(first: int, stop: int) -> csr_array:
        most, ends = room[stop] - room[first] + 1, np.zeros(stop - first + 1, np.int32)
        columns, values = np.empty(most, np.int32), np.empty(most)
        with compiling():
            count_rows(
                text, where.indices, where.indptr[first : stop + 1], weights, np.zeros(size), columns, values, ends
            )
        return csr_array((values[: ends[-1]], columns[: ends[-1]], ends), (stop - first, size))

    with ThreadPoolExecutor(2) as pool:
        yield from pool.map(block, edges[:-1], edges[1:])
