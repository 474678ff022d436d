"""The order-aware models on both tasks. The winner is chosen on dev, and only then is test scored."""

import time
from collections.abc import Callable
from functools import partial

import w2vlib as w2v
from w2vlib import features
from w2vlib.recurrent import train_recurrent
from w2vlib.sentiment import Committee, Predictor, interval
from w2vlib.tasks import Task

from .timing import heading, row


def compare(title: str, task: Task, vectors: w2v.WordVectors, recurrent: Callable[[], Predictor]) -> None:
    def linear(source: w2v.WordVectors | features.Features) -> Predictor:
        return w2v.sweep(task, source, [0.1, 0.3, 1, 3, 10]).classifier

    trainers: dict[str, Callable[[], Predictor]] = {
        "average": lambda: linear(vectors),
        "bigrams": lambda: linear(features.bigram_features(task.train)),
        "negation-aware": lambda: linear(features.negation_features(vectors)),
        "recurrent": recurrent,
    }
    models, times = {}, {}
    for name, train in trainers.items():
        start = time.perf_counter()
        models[name] = train()
        times[name] = time.perf_counter() - start
    members = list(trainers)[1:]
    models["committee"], times["committee"] = Committee([models[m] for m in members]), sum(times[m] for m in members)

    dev = {name: w2v.accuracy(model, task.dev) for name, model in models.items()}
    heading(title, "dev", "test (95% interval)", "training, s")
    for name, model in models.items():
        test = w2v.accuracy(model, task.test)
        low, high = interval(test, len(task.test))
        label = f"**{name}**" if name == max(dev, key=dev.__getitem__) else name
        row(
            label,
            f"{100 * dev[name]:.1f}",
            f"{100 * test:.1f} ({100 * low:.1f}–{100 * high:.1f})",
            f"{times[name]:.0f}",
        )


def word_order() -> None:
    # The two tasks share sentences, so each model sees only its own task's train split, and IMDB for the vectors.
    vectors, task = w2v.datasets.review_vectors(dim=200, epochs=10), w2v.datasets.rotten_tomatoes()
    compare("Rotten Tomatoes", task, vectors, partial(train_recurrent, task.train, vectors))
    phrases = w2v.datasets.sst5_phrases()
    on_phrases = partial(train_recurrent, phrases, vectors, hidden=64, epochs=5, batch_size=128, dropout=0.3)
    compare("SST-5", w2v.datasets.sst5(), vectors, on_phrases)
