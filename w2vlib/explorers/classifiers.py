"""Explorers of the sentiment classifiers."""

from collections.abc import Mapping, Sequence

import numpy as np

from .. import plots
from ..features import mean_vectors, random_vectors, tf_idf_features
from ..recurrent import RecurrentClassifier
from ..sentiment import STRENGTHS, Classifier, Sweep, sweep
from ..support import Vector
from ..text.examples import Task
from ..vectors.word_vectors import WordVectors
from .controls import menu, slider, stops, text
from .explorer import Explorer, Target, View
from .typed import LONGEST_TEXT, left_out, typed_words


def read(sentence: str, vectors: WordVectors, most: int) -> tuple[list[str], list[str]]:
    """The tokens of a typed sentence as `vectors` spell them, and those of them that are known."""
    tokens = vectors.tokens(sentence[:LONGEST_TEXT])
    if len(sentence) > LONGEST_TEXT or not 0 < len(tokens) <= most:
        typed_words(sentence, most)  # refuses, and says why
    return tokens, vectors.known(tokens)


def unreadable(sentence: str) -> str:
    """Why a classifier has no opinion of `sentence`."""
    return (
        f"No word of '{sentence}' is in the vocabulary, so its average is the zero vector. "
        "With nothing to read, a model can only give each class's share of the training set."
    )


def contributions(classifier: Classifier, vectors: WordVectors, known: list[str]) -> Vector:
    """What each word adds to the last class over the first. The bias is shared out, so they sum to the score."""
    scores = classifier.scores(vectors[known])
    return (scores[:, -1] - scores[:, 0]) / max(1, len(known))


def review(
    models: Mapping[str, tuple[Classifier, WordVectors]],
    classes: Sequence[str],
    sentence: str = "a charming and funny film with a dull ending",
) -> Explorer:
    """Each of `models` is a classifier with the vectors whose mean it reads."""

    def show(sentence: str, model: str = next(iter(models))) -> View:
        classifier, vectors = models[model]
        tokens, known = read(sentence, vectors, 100)
        chances = classifier.chances(mean_vectors([known], vectors))[0]
        verdict = f"Verdict: {classes[int(chances.argmax())]}" if known else "No verdict: no word is known"
        chart = plots.bars(dict(zip(classes, chances)), verdict, "probability", ".0%", 1, highlight="")
        if not known:
            return View(chart, unreadable(sentence), {"chances": chances, "shares": []})
        shares = contributions(classifier, vectors, known)
        largest = np.sort(np.argsort(-abs(shares))[:11]) if len(known) > 12 else np.arange(len(known))
        bars = [(known[t][:18], shares[t]) for t in largest]
        if rest := len(known) - len(largest):
            bars.append((f"{rest} other words", shares.sum() - shares[largest].sum()))
        # One scale serves all the models, so that bars can be compared from one to the next.
        most = max(abs(contributions(*each, each[1].known(sentence))).max(initial=0) for each in models.values())
        chart |= plots.bars(bars, "Each word's contribution", f"← {classes[0]}    {classes[-1]} →", "+.2f", most)
        caption = f"The contributions add up to {shares.sum():+.2f}.{left_out(tokens, vectors)}"
        return View(chart, caption, {"chances": chances, "shares": shares, "bars": bars})

    choice = {"model": menu("vectors", models)} if len(models) > 1 else {}
    return Explorer("review", show, None, sentence=text("review", sentence), **choice)


def regularization(task: Task, vectors: WordVectors) -> Explorer:
    """Sweeps to compare; click on the curves to choose λ. All are run now, so that the controls answer at once."""
    sizes, control = [100, 300, 1000, len(task.train)], random_vectors(vectors)
    sweeps: dict[tuple[str, int], Sweep] = {}
    for size in sizes:
        smaller = task.smaller(size)
        sources = {
            "word2vec": vectors,
            "TF-IDF": tf_idf_features(smaller.train.texts, vectors.tokenizer),
            "random vectors": control,
        }
        sweeps |= {(name, size): sweep(smaller, source) for name, source in sources.items()}  # type: ignore[arg-type]

    def show(strength: float, size: int, features: str) -> View:
        result, place = sweeps[features, size], STRENGTHS.index(strength)
        train, dev = result.train_accuracy[place], result.dev_accuracy[place]
        weights = result.classifiers[place].W[-1]
        chart = plots.sweep_curves(result, f"Train {train:.0%}, dev {dev:.0%}", (45, 102), strength)
        chart |= plots.weights(weights, abs(result.classifiers[0].W).max(), f"Largest weight {abs(weights).max():.2g}")
        chart |= plots.confusion(result, "On dev", place)
        caption = f"{size:,} sentences, {len(weights):,} weights. Dev is best at λ = {result.best_strength:.3g}."
        targets = {"sweep": Target("Click or drag to choose λ", drag=nearest_strength)}
        facts = {"train": train, "dev": dev, "weights": weights}
        return View(chart, caption, facts, targets, hint="Click on the curves to choose λ.")

    def nearest_strength(place: Vector) -> dict[str, float]:
        return {"strength": min(STRENGTHS, key=lambda strength: abs(np.log(strength / place[0])))}

    return Explorer(
        "regularization", show, strength=stops("strength λ", STRENGTHS[3], STRENGTHS),
        size=stops("sentences", 300, sizes), features=menu("features", sources),
    )  # fmt: skip


def word_order(average: Classifier, network: RecurrentClassifier) -> Explorer:
    """Both models' verdicts after each word. `average` reads the mean of the network's vectors."""

    def show(sentence: str, shuffle: int) -> View:
        tokens, known = read(sentence, network.vectors, 20)
        if not (known := network.vectors.index.known(known)):  # the network reads only the listed words
            raise ValueError(unreadable(sentence))
        if shuffle:
            known = [known[i] for i in np.random.default_rng(shuffle).permutation(len(known))]
        series = {
            "average": average.probabilities([known[: t + 1] for t in range(len(known))])[:, -1],
            "recurrent": network.word_by_word(known)[:, -1],
        }
        title = "Final verdicts: " + ", ".join(f"{name} {chances[-1]:.0%}" for name, chances in series.items())
        caption = f"Read in this order: {' '.join(known)}.{left_out(tokens, network.vectors)}"
        return View(plots.word_by_word(known, series, title), caption, series)

    return Explorer(
        "word order", show, sentence=text("sentence", "not a disaster but a triumph"),
        shuffle=slider("shuffle", 0, 0, 10),
    )  # fmt: skip
