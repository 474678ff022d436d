"""Explorers of attention, of search, and of vectors that are being fine-tuned."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from .. import plots
from ..attention import Encoder, Search
from ..vectors.word_vectors import WordVectors
from .controls import slider, switch, text
from .explorer import Explorer, Target, View
from .typed import typed_text, typed_word

MOST_PIECES = 20


def attention(encoder: Encoder, sentence: str = "the score was played by a huge orchestra") -> Explorer:
    """Point at a piece of a sentence, and see how much it takes from each of the others."""
    read = lru_cache(1)(encoder.read)

    def show(sentence: str, layer: int, head: int, position: int, together: bool) -> View:
        if len(encoder.pieces(typed_text(sentence), truncate=True)) > MOST_PIECES:
            raise ValueError(f"That is too long: this picture has room for {MOST_PIECES} pieces.")
        pieces, _, A = read(sentence)
        t = min(position, len(pieces) - 1)
        weights = A[layer - 1, :, t].mean(axis=0) if together else A[layer - 1, head - 1, t]
        where = f"Layer {layer}, " + ("the mean of its heads" if together else f"head {head}")
        chart = plots.attention_weights(pieces, t, weights, f"{where}: what '{pieces[t]}' attends to")
        caption = f"'{pieces[t]}' takes most from '{pieces[weights.argmax()]}'."
        targets = {
            f"word {n}": Target(f"What '{p}' attends to", {"position": n}, hover=True) for n, p in enumerate(pieces)
        }
        facts, ends = {"pieces": pieces, "weights": weights}, {"position": len(pieces) - 1}
        return View(chart, caption, facts, targets, ends, "Point at another piece.")

    return Explorer(
        "attention", show, sentence=text("sentence", sentence, 600), layer=slider("layer", 1, 1, len(encoder.layers)),
        head=slider("head", 2, 1, encoder.heads), position=slider("piece", 2, 0, MOST_PIECES - 1),
        together=switch("all heads", False),
    )  # fmt: skip


def search(searches: Mapping[str, Search], query: str = "superb acting") -> Explorer:
    """What each of several ways to search finds for one query."""

    def show(query: str) -> View:
        found = {name: way.find(typed_text(query), 3) for name, way in searches.items()}
        chart = plots.found_texts(found, f"Nearest to '{query.strip()}'")
        return View(chart, "Each number is a cosine. Compare them within a column, and not across.", {"found": found})

    return Explorer("search", show, query=text("query", query, 600))


def fine_tuning(stages: Sequence[WordVectors], word: str = "good") -> Explorer:
    """A word's neighbours in the first of `stages`, and after each epoch."""

    def show(word: str, epoch: int) -> View:
        first, now = stages[0], stages[epoch]
        word = typed_word(word, first)
        before, after = first.most_similar(word, 8), now.most_similar(word, 8)
        moved = float(np.linalg.norm(now[word] - first[word]) / np.linalg.norm(first[word]))
        chart = plots.ranking(before, f"Nearest to '{word}' at first")
        chart |= plots.ranking(after, f"and after epoch {epoch}")
        caption = f"'{word}' has moved by {moved:.0%} of its length." if moved else f"'{word}' has not moved at all."
        return View(chart, caption, {"before": before, "after": after, "moved": moved})

    last = len(stages) - 1
    return Explorer("fine-tuning", show, "epoch", word=text("word", word, 260), epoch=slider("epoch", last, 0, last))
