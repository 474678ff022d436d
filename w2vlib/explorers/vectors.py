"""Explorers of trained vectors."""

from .. import plots
from ..vectors.word_vectors import WordVectors, unit
from .controls import slider, switch, text
from .explorer import Explorer, View, go_there
from .typed import typed_word


def neighbours(vectors: WordVectors, word: str = "awful") -> Explorer:
    """A word's nearest neighbours, as a list and on a map. Click one to go there."""

    def show(word: str, topn: int) -> View:
        word = typed_word(word, vectors)
        nearest = vectors.most_similar(word, topn)
        words, colours = [word, *dict(nearest)], [plots.CENTRE] + [plots.OUTSIDE] * len(nearest)
        points = plots.principal_plane(unit(vectors[words]))
        chart = plots.ranking(nearest, f"Nearest to '{word}'")
        chart |= plots.word_map(points, words, "The same words on a map", "flattened to two dimensions", colours)
        place = f"word number {vectors.index[word] + 1:,} of {len(vectors):,}" if word in vectors else "made of n-grams"
        targets, hint = go_there("bar", words[1:]) | go_there("label", words), "Click a neighbour to go there."
        return View(chart, f"'{word}' is {place}.", {"nearest": nearest}, targets, hint=hint)

    return Explorer("neighbours", show, word=text("word", word, 260), topn=slider("neighbours", 8, 1, 15))


def analogy(vectors: WordVectors) -> Explorer:
    """a is to b as c is to what?"""

    def show(a: str, b: str, c: str, exclude: bool) -> View:
        a, b, c = (typed_word(word, vectors) for word in (a, b, c))
        answers = vectors.analogy(a, b, c, 6, exclude)
        words = list(dict.fromkeys([a, b, c, answers[0][0]]))
        colours = [plots.OUTSIDE if word == answers[0][0] else plots.CENTRE for word in words]
        points = plots.principal_plane(unit(vectors[words]))
        chart = plots.ranking(answers, f"Nearest to {b} − {a} + {c}")
        links = [(words.index(a), words.index(b)), (words.index(c), words.index(answers[0][0]))]
        chart |= plots.word_map(points, words, "Are the two arrows alike?", colours=colours, links=links)
        return View(chart, f"{a} is to {b} as {c} is to {answers[0][0]}.", {"answers": answers})

    return Explorer(
        "analogy", show, a=text("a", "man", 130), b=text("is to", "actor", 150), c=text("as", "woman", 140),
        exclude=switch("exclude the inputs", True),
    )  # fmt: skip
