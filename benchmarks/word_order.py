"""The claims of notebooks 10 to 13, over three seeds. Every setting is chosen on dev, and only then is test scored.

`python -m benchmarks.word_order [PART ...]` runs some of `PARTS` alone.
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any

import numpy as np
from scipy.sparse import csr_array

import w2vlib as w2v
from w2vlib import counts, features, sentiment
from w2vlib.maths import paired
from w2vlib.recurrent import train_recurrent
from w2vlib.sentiment import Committee, Predictor, Sweep
from w2vlib.support.names import Vector
from w2vlib.text.examples import Examples, Task

from .timing import heading, row

SEEDS = (0, 1, 2)
STRENGTHS = np.logspace(-2, 3, 11)
GLOVES: list[dict[str, Any]] = [{"learning_rate": 0.4}, {"window": 20, "learning_rate": 0.2}]
Marks = dict[str, tuple[Vector, Vector]]  # for each model, what it got right on dev and on test


def marks(model: Predictor, task: Task) -> tuple[Vector, Vector]:
    return sentiment.right(model, task.dev), sentiment.right(model, task.test)


def best_linear(task: Task, name: str, sources: Mapping[str, w2v.WordVectors | features.Features]) -> Sweep:
    """The best on dev of every source at every λ. It says what it chose, and whether λ lay at an edge."""
    results = {setting: w2v.sweep(task, source, STRENGTHS) for setting, source in sources.items()}
    setting, result = max(results.items(), key=lambda item: item[1].dev_accuracy.max())
    lead = 100 * (result.dev_accuracy.max() - result.dev_accuracy[1:-1].max())
    edge = f" (at the edge, by {lead:.1f} points)" if result.best in (0, len(STRENGTHS) - 1) else ""
    print(f"{name}: {setting} λ = {result.best_strength:.3g}{edge}", file=sys.stderr)
    return result


def tables(title: str, run: Callable[[int], Marks], pairs: Iterable[tuple[str, str]]) -> None:
    """Each model's accuracy for each seed, and then the paired comparisons on test."""
    runs = [run(seed) for seed in SEEDS]
    heading(title, "dev, by seed", "test, by seed", "test, mean")
    for name in runs[0]:
        dev, test = (100 * np.array([one[name][split].mean() for one in runs]) for split in (0, 1))
        row(name, *(", ".join(f"{x:.1f}" for x in scores) for scores in (dev, test, [test.mean()])))
    heading("paired, on test", "lead in points, by seed", "p, by seed")
    for first, second in pairs:
        results = [paired.mcnemar(one[first][1], one[second][1]) for one in runs]
        leads = ", ".join(f"{100 * result.difference:+.1f}" for result in results)
        row(f"{first} over {second}", leads, ", ".join(f"{result.p:.2g}" for result in results))


def five_classes() -> None:
    """Notebook 12: one thing changed at a time."""
    task, glove, reviews = w2v.datasets.sst5(), w2v.datasets.glove(), w2v.datasets.review_corpus()
    sst = w2v.Corpus.from_texts(task.train.texts, min_count=1)
    train = partial(w2v.train_cached, progress=False)

    @cache
    def ppmi(corpus: w2v.Corpus, window: int) -> csr_array:
        return counts.ppmi(counts.cooccurrence(corpus, window))

    def counted(corpus: w2v.Corpus, windows: Sequence[int], seed: int) -> dict[str, w2v.WordVectors]:
        return {f"window {m}": counts.svd_vectors(corpus.vocabulary.words, ppmi(corpus, m), 50, seed) for m in windows}

    def scored(sources: Mapping[str, Mapping[str, w2v.WordVectors | features.Features]]) -> Marks:
        return {name: marks(best_linear(task, name, each).classifier, task) for name, each in sources.items()}

    seedless = scored({"GloVe": {"": glove}, "TF-IDF": {"": features.tf_idf_features(task.train.texts)}})

    def run(seed: int) -> Marks:
        brief = train(sst, dim=10, epochs=5, learning_rate=0.025, subsample=0.001, seed=seed)
        both = w2v.WordVectors(sst.vocabulary.words, np.hstack([brief.V, brief.U]))
        noise = np.random.default_rng(seed).normal(size=(len(both), 100))
        return seedless | scored(
            {
                "brief, V and U": {"": both},
                "brief, V": {"": brief.vectors},
                "random, 10-d": {"": w2v.random_vectors(brief.vectors, seed)},
                "random, 20-d": {"": w2v.random_vectors(both, seed)},
                "random, 100-d": {"": w2v.WordVectors(both.words, noise)},
                "word2vec, SST": {f"{n} epochs": train(sst, dim=50, epochs=n, seed=seed).vectors for n in (13, 50)},
                "PPMI, SST": counted(sst, (5, 10, 20), seed),
                "word2vec, reviews": {
                    f"window {m}": train(reviews, dim=50, window=m, seed=seed).vectors for m in (5, 10)
                },
                "PPMI, reviews": counted(reviews, (10, 20), seed),
                "GloVe, reviews": {
                    str(each): w2v.datasets.review_glove(dim=50, seed=seed, progress=False, **each) for each in GLOVES
                },
            }
        )

    pairs = [
        ("GloVe", "brief, V and U"), ("brief, V", "random, 10-d"), ("brief, V and U", "random, 20-d"),
        ("word2vec, SST", "GloVe"), ("word2vec, reviews", "word2vec, SST"), ("word2vec, reviews", "GloVe"),
        ("word2vec, SST", "PPMI, SST"), ("word2vec, reviews", "PPMI, reviews"), ("PPMI, reviews", "GloVe"),
        ("TF-IDF", "GloVe"), ("word2vec, reviews", "TF-IDF"),
        ("GloVe, reviews", "GloVe"), ("word2vec, reviews", "GloVe, reviews"),
    ]  # fmt: skip
    tables("SST-5, by source of features", run, pairs)


def remedies(
    title: str, task: Task, lessons: Examples, networks: Sequence[Mapping[str, float]], **settings: int
) -> None:
    """Each order-aware model beside its twin that is blind to order. The networks learn from `lessons`."""

    def linear(name: str, source: w2v.WordVectors | features.Features) -> Predictor:
        return best_linear(task, name, {"": source}).classifier

    def network(examples: Examples, dev: Examples, vectors: w2v.WordVectors, seed: int) -> Predictor:
        models = [train_recurrent(examples, vectors, seed=seed, **each) for each in networks]  # type: ignore[arg-type]
        scores = [w2v.accuracy(model, dev) for model in models]
        print(f"recurrent: {networks[int(np.argmax(scores))]} of {np.round(scores, 3)}", file=sys.stderr)
        return models[np.argmax(scores)]

    counted = {
        "single words": linear("single words", features.bigram_features(task.train, longest=1)),
        "bigrams": linear("bigrams", features.bigram_features(task.train)),
    }

    def run(seed: int) -> Marks:
        vectors = w2v.datasets.review_vectors(seed=seed, progress=False, **settings)
        jumbled = Task(lessons.shuffled(seed), task.dev.shuffled(seed), task.test.shuffled(seed))
        models = {"average": linear("average", vectors), **counted}
        models["negation-aware"] = linear("negation-aware", features.negation_features(vectors))
        models["recurrent"] = network(lessons, task.dev, vectors, seed)
        models["committee"] = Committee([models[name] for name in ("bigrams", "negation-aware", "recurrent")])
        blind = network(jumbled.train, jumbled.dev, vectors, seed)
        return {name: marks(model, task) for name, model in models.items()} | {
            "recurrent, shuffled": marks(blind, jumbled),
            "committee, no order": marks(Committee([models["single words"], models["average"], blind]), jumbled),
        }

    pairs = [(name, "average") for name in ("bigrams", "negation-aware", "recurrent", "committee")]
    twins = [("bigrams", "single words"), ("recurrent", "recurrent, shuffled"), ("committee", "committee, no order")]
    tables(title, run, pairs + twins)


# The two tasks share sentences, so each model sees only its own task's train split, and IMDB for the vectors.
def order_two_classes() -> None:
    """Notebook 13."""
    task = w2v.datasets.rotten_tomatoes()
    remedies("Rotten Tomatoes", task, task.train, [{"dropout": share} for share in (0.1, 0.3, 0.5)])


def order_five_classes() -> None:
    """The same on SST-5, with larger vectors. The networks also learn from the labels of the train split's phrases."""
    network = {"hidden": 64, "epochs": 5, "batch_size": 128, "dropout": 0.3}
    remedies("SST-5", w2v.datasets.sst5(), w2v.datasets.sst5_phrases(), [network], dim=200, epochs=10)


PARTS = {part.__name__: part for part in (five_classes, order_two_classes, order_five_classes)}


def word_order(names: Sequence[str] = ()) -> None:
    for name in names or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    word_order(sys.argv[1:])
