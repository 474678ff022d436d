"""Explorers of text on its way into the model: one-hot rows, counts, windows, holes and noise."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from .. import counts, plots
from ..maths.losses import softmax
from ..maths.sampling import noise_distribution
from ..plots import Block
from ..support import Matrix, Vector
from ..text.corpus import Corpus
from ..text.tokens import windows
from ..text.vocabulary import Vocabulary
from ..training.word2vec import Model
from ..vectors.word_vectors import WordVectors
from .controls import menu, slider, stops, switch, text
from .explorer import Explorer, Target, View, go_there
from .typed import left_out, typed_words


def pick_word(part: str, tokens: Sequence[str], control: str, role: str) -> dict[str, Target]:
    """Targets for the words of a sentence, where a click moves the slider `control` to that word."""
    return {f"{part} {t}": Target(f"Make word {t} the {role}", {control: t}) for t in range(len(tokens))}


def one_hot() -> Explorer:
    """A sentence's one-hot rows, and the rows of V that they select."""

    def show(sentence: str, position: int) -> View:
        tokens = typed_words(sentence, 10)
        words = list(dict.fromkeys(tokens))
        X = Vocabulary(words, map(tokens.count, words)).one_hot(tokens).astype(int)
        V = np.random.default_rng(0).uniform(-1, 1, (len(words), 3))
        t = min(position, len(tokens) - 1)
        row = words.index(tokens[t])
        blocks = [
            Block("one-hot rows", X, rows=tokens, columns=words, picked=t),
            Block("V", V, "×", rows=words, picked=row),
            Block("the product", X @ V, "=", picked=t),
        ]
        chart = plots.matrices(blocks, f"The one-hot vector of '{tokens[t]}' selects row {row} of V")
        caption = f"'{sentence}' has {len(tokens)} tokens and {len(words)} different words."
        return View(
            chart,
            caption,
            {"X": X, "row": row},
            pick_word("row 0", tokens, "position", "token"),
            {"position": len(tokens) - 1},
        )

    return Explorer(
        "one-hot", show, sentence=text("sentence", "the cat saw the dog"), position=slider("token", 1, 0, 9)
    )


def counting(corpus: Corpus, words: Sequence[str], contexts: Sequence[str]) -> Explorer:
    """Counts or PPMI, rebuilt from a few patterns of the SVD."""
    vocabulary = corpus.vocabulary
    shown = np.ix_(vocabulary.ids(words), vocabulary.ids(contexts))

    @cache
    def patterns(window: int, weighting: str) -> tuple[Matrix, Vector, Matrix]:
        matrix = counts.cooccurrence(corpus, window)
        matrix = (counts.ppmi(matrix) if weighting == "PPMI" else matrix).toarray()
        return matrix, *np.linalg.eigh(matrix)  # the SVD of a symmetric matrix, and quicker

    def show(window: int, weighting: str, rank: int, word: str) -> View:
        matrix, strengths, directions = patterns(window, weighting)
        kept = np.argsort(-abs(strengths))[:rank]
        rebuilt = (directions[:, kept] * strengths[kept]) @ directions[:, kept].T
        vectors = WordVectors(vocabulary.words, directions[:, kept] * np.sqrt(abs(strengths[kept])))
        nearest = WordVectors(words, vectors[words]).most_similar(word)
        share = (rebuilt**2).sum() / (matrix**2).sum()
        chart = plots.heat_map(rebuilt[shown], words, contexts, f"{weighting}, rebuilt from rank {rank}")
        caption = f"Rank {rank} keeps {share:.0%} of the matrix's sum of squares. Stronger blue is larger."
        return View(
            chart | plots.ranking(nearest, f"Compared with '{word}'"),
            caption,
            {"nearest": nearest, "kept": share},
            go_there("bar", dict(nearest)),
        )

    return Explorer(
        "counting", show, window=slider("window m", 2, 1, 5), rank=slider("rank", 10, 1, 12),
        weighting=menu("weighting", ["PPMI", "counts"]), word=menu("word", words),
    )  # fmt: skip


def window() -> Explorer:
    """A window sliding along a sentence. Click a word to make it the centre."""

    def show(sentence: str, position: int, m: int) -> View:
        tokens = typed_words(sentence, 14)
        t = min(position, len(tokens) - 1)
        centre, outside = windows(tokens, m)[t]
        chart = plots.sentence_window(tokens, t, m, f"Outside words: {len(outside)}. A full window has 2m = {2 * m}")
        caption = "Pairs: " + (", ".join(f"({centre}, {word})" for word in outside) or "none") + "."
        return View(
            chart,
            caption,
            {"centre": centre, "outside": outside},
            pick_word("word", tokens, "position", "centre"),
            {"position": len(tokens) - 1},
            "Click a word to make it the centre.",
        )

    return Explorer(
        "window", show, sentence=text("sentence", "i believe i can fly over the town at night", 600),
        position=slider("centre", 4, 0, 13), m=slider("radius m", 2, 1, 5),
    )  # fmt: skip


def missing_word(model: Model) -> Explorer:
    """What a CBOW `model`, trained with negative sampling, puts in a hole. Click a word to move the hole."""
    vocabulary = model.vocabulary
    # Negative sampling learns how much likelier than noise a word is, so the noise is multiplied back in.
    log_noise = np.log(noise_distribution(vocabulary.counts, model.settings.noise_power))

    def show(sentence: str, hole: int, shuffle: bool, reveal: bool) -> View:
        tokens = typed_words(sentence or "a complete waste of time and money", 14)
        t = min(hole, len(tokens) - 1)
        context = tokens[:t] + tokens[t + 1 :]
        if shuffle:
            context = [context[i] for i in np.random.default_rng(3).permutation(len(context))]
        known = vocabulary.index.known(context)
        if not known:
            raise ValueError(f"No word around the hole is in the vocabulary: '{sentence}'.")
        h = model.V[vocabulary.ids(known)].mean(axis=0, dtype=float).astype(model.U.dtype)
        y_hat = softmax(model.U @ h + log_noise)
        guesses = [(vocabulary.words[w], y_hat[w]) for w in np.argsort(-y_hat)[:8]]
        shown = [*context[:t], tokens[t], *context[t:]]
        chart = plots.sentence_with_hole(shown, t, tokens[t] if reveal else "____", "The sentence, with a hole")
        chart |= plots.bars(guesses, "The model's guesses", "probability", ".1%")
        caption = f"The hidden word is '{tokens[t]}'." if reveal else "What is the hidden word?"
        hint = ("" if reveal else "Guess, and then reveal it. ") + "Click another word to hide that one."
        facts = {"guesses": guesses, "context": context}
        targets = pick_word("word", shown, "hole", "hole")
        if shuffle:  # a click must hide the word that is seen there, not the one that was
            targets = {
                name: Target(part.tip, {"hole": tokens.index(w)}) for (name, part), w in zip(targets.items(), shown)
            }
        return View(chart, caption + left_out(context, vocabulary), facts, targets, {"hole": len(tokens) - 1}, hint)

    return Explorer(
        "missing word", show, sentence=text("sentence", "", 600, "type your own"), hole=slider("hole", 2, 0, 13),
        shuffle=switch("shuffle the context", False), reveal=switch("reveal", False),
    )  # fmt: skip


def noise(vocabulary: Vocabulary, centre: str = "great", outside: str = "acting") -> Explorer:
    """Real draws of negatives, and the distribution that they come from."""
    ranks = np.unique(np.geomspace(1, len(vocabulary), 80).astype(int))
    in_the_text = noise_distribution(vocabulary.counts, 1)[ranks - 1]

    def show(k: int, power: float, draw: int) -> View:
        chances = noise_distribution(vocabulary.counts, power)
        ids = chances.cumsum().searchsorted(np.random.default_rng(draw).random(k))
        negatives = [vocabulary.words[w] for w in ids]
        rows = [(centre, outside, 1), *((centre, word, 0) for word in negatives)]
        colours = [plots.OUTSIDE] + [plots.NEGATIVE] * k
        table = plots.table(["centre", "asked about", "label y"], rows, colours, f"One true pair, with k = {k}")
        series = {f"noise, power {power:g}": chances[ranks - 1], "the text": in_the_text}
        curve = plots.lines(ranks, series, "Who gets drawn", "rank of the word", "probability", "xy", ylim=(3e-7, 0.2))
        caption = f"The ten commonest words make up {chances[:10].sum():.1%} of the draws."
        return View(table | curve, caption, {"negatives": negatives, "top ten": chances[:10].sum()})

    return Explorer(
        "noise", show, k=slider("negatives k", 5, 0, 10), power=stops("power", 0.75, [0, 0.25, 0.5, 0.75, 1]),
        draw=slider("draw", 1, 1, 20),
    )  # fmt: skip
