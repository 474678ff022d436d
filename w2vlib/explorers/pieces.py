"""Explorers of the pieces of words."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from matplotlib.axes import Axes

from .. import plots
from ..plots.style import shorten
from ..text.pieces import merge, split_by
from ..text.tokens import normalize
from ..vectors.word_vectors import WordVectors
from .controls import slider, text
from .explorer import Explorer, View, go_there
from .typed import typed_word, typed_words


def subwords(vectors: WordVectors, word: str = "terrrible") -> Explorer:
    """Any string's n-grams, and the neighbours that they give it. The `vectors` were trained with subwords."""
    if (table := vectors.ngrams) is None:
        raise ValueError("These vectors have no n-grams. Train with subwords=(3, 6).")

    def show(word: str) -> View:
        word = normalize(typed_word(word, vectors))
        vector, pieces = vectors[word], vectors.pieces(word)
        shares = table[pieces] @ vector / (max(1, len(pieces)) * (vector @ vector))
        best = [(pieces[i], shares[i]) for i in np.argsort(-shares)[:8]] or [("none", 0.0)]
        nearest = vectors.most_similar(word, 8)
        chart = plots.ranking(nearest, f"Nearest to '{word}'")
        chart |= plots.word_list(best, "Its weightiest pieces", "share of its vector", "#555555", "piece")
        seen = "is in the vocabulary, and has a row of its own too" if word in vectors else "was never seen"
        caption = f"'{word}' {seen}. {len(pieces)} of its n-grams have vectors."
        return View(chart, caption, {"nearest": nearest}, go_there("bar", dict(nearest)))

    return Explorer("subwords", show, word=text("any string", word, 300))


@plots.plot(width=9, height=2.4)
def cut_words(ax: Axes, words: Sequence[Sequence[str]], newest: str, title: str) -> None:
    """Each word as a row of its pieces, with the `newest` piece picked out."""
    for y, pieces in enumerate(words):
        x = 0.0
        for piece in pieces:
            colour, span = plots.CENTRE if piece == newest else plots.OUTSIDE, 0.1 * len(piece) + 0.2
            box = {"boxstyle": "round,pad=0.2", "fc": (colour, 0.25), "ec": colour}
            ax.text(x + span / 2, y, piece, ha="center", va="center", family="monospace", size=12, bbox=box)
            x += span
    ax.set(xlim=(0, 8.6), ylim=(4.2, -0.6))
    ax.set_axis_off()


def merges(learned: Sequence[tuple[str, str]], words: str = "the terrrible unwatchable acting") -> Explorer:
    """Byte-pair encoding, one merge at a time. Only the merges that change these words get a step."""

    @cache
    def history(typed: str) -> list[tuple[int, list[list[str]]]]:
        states = [(0, [split_by(shorten(word, 26), []) for word in typed_words(typed, 5)])]
        for number, pair in enumerate(learned, 1):
            if (merged := [merge(pieces, pair) for pieces in states[-1][1]]) != states[-1][1]:
                states.append((number, merged))
        return states

    def show(words: str, step: int) -> View:
        states = history(words)
        number, pieces = states[min(step, len(states) - 1)]
        pair = learned[number - 1] if number else ()
        title = f"Merge {number:,} joins {pair[0]} and {pair[1]}" if pair else "At first, every letter is a piece"
        caption = (
            f"{sum(map(len, pieces))} pieces. Of the {len(learned):,} merges, {len(states) - 1} change these words."
        )
        return View(
            cut_words(pieces, "".join(pair), title), caption, {"pieces": pieces}, ends={"step": len(states) - 1}
        )

    return Explorer("merges", show, "step", step=slider("step", 0, 0, 100), words=text("words", words, 360))
