"""fastText's subwords (Bojanowski and others, 2017), as another way to choose the input to the one update rule.

G has a row for each word and then one for each n-gram. A word's row of V is the mean of its rows of G.
"""

from collections.abc import Sequence

import numpy as np

from ..support import Ids, Matrix, Vector, require_memory
from ..text.numbering import Numbering
from ..text.pieces import ngrams
from .batches import Batches
from .compiled import compiling
from .loop import Learn, Tally


def number_pieces(words: Sequence[str], lengths: tuple[int, int]) -> tuple[list[str], Ids, Ids]:
    """The different n-grams; every word's rows of G, end to end; and where each word's rows start."""
    numbers, rows, starts = Numbering(), [], [0]
    for w, word in enumerate(words):
        rows += [w, *(len(words) + numbers[ngram] for ngram in ngrams(word, *lengths))]
        starts.append(len(rows))
    return list(numbers), np.array(rows, np.int32), np.array(starts)


def caution(rows: Ids, starts: Ids, batches: Batches) -> Vector:
    """How much of its words' changes each row of G takes.

    A piece like "ing>" is in hundreds of a round's words. None of them sees the others move it, so all make the same
    correction, and their plain sum would overshoot.
    """
    in_a_round = 1 - np.exp(-batches.corpus.vocabulary.counts / batches.count)  # the chance, for each word
    words_in_a_round = np.bincount(rows, np.repeat(in_a_round, np.diff(starts)))
    return np.minimum(1, 10 / words_in_a_round).astype(np.float32)


def with_subwords(learn: Learn, V: Matrix, batches: Batches) -> tuple[Matrix, Learn]:
    """G, and a `learn` that builds a round's words from their pieces, trains them, and hands each change back."""
    with compiling():
        from .compiled.pieces import Pieces

    settings, size = batches.settings, len(V)
    names, rows, starts = number_pieces(batches.corpus.vocabulary.words, settings.subwords or (0, 0))
    require_memory(16 * len(names) * settings.dim, f"{len(names):,} n-grams", "Lower dim, or use fewer lengths")
    pieces = Pieces(rows, starts, caution(rows, starts, batches), settings.dim, settings.seed)
    pieces.build(V, np.arange(size))
    G = pieces.matrix()

    def learn_pieces(part: int, done: int) -> Tally:
        words = batches.words_in(part)
        pieces.build(V, words)
        tally = learn(part, done)
        pieces.hand_back(V, words)  # as in CBOW, each of a word's n pieces takes the whole step, not 1/n
        if (done + 1) % batches.count == 0:  # the epoch is over, so bring every word up to date
            pieces.build(V, np.arange(size))
            pieces.matrix(out=G)
        return tally

    return G, learn_pieces
