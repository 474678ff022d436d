"""Training against gensim: the same tokens and settings, and the quality of the result."""

import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from gensim.models import FastText, Word2Vec

import w2vlib as w2v

from .timing import REPEATS, heading, ratio, row, seconds, spread

Lines = list[list[str]]
MODELS = [(a, o) for o in ("negative", "hierarchical") for a in ("skipgram", "cbow")]


def cut(lines: Lines, length: int) -> Lines:
    return [line[at : at + length] for line in lines for at in range(0, len(line), length)]


@cache
def review_lines() -> Lines:
    return cut([w2v.tokenize(review) for review in w2v.datasets.reviews()], 999)


@contextmanager
def as_file(lines: Lines) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "corpus.txt")
        path.write_text("".join(" ".join(line) + "\n" for line in lines), encoding="utf-8")
        yield path


def gensim_model(lines: Lines, min_count: int, s: w2v.Settings) -> Word2Vec:
    hierarchical = s.objective == "hierarchical"
    kind = partial(FastText, min_n=s.subwords[0], max_n=s.subwords[1]) if s.subwords else Word2Vec
    model = kind(
        sg=s.architecture == "skipgram", hs=hierarchical, negative=0 if hierarchical else s.negatives,
        vector_size=s.dim, window=s.window, sample=s.subsample, alpha=s.learning_rate, epochs=s.epochs,
        seed=s.seed, min_count=min_count,
    )  # fmt: skip
    model.build_vocab(lines)
    return model


def gensim_run(model: Word2Vec, source: Lines | Path, words: int, threads: int) -> Callable[[], object]:
    """Training alone: unlike ours, gensim's time leaves out making its tables and matrices."""
    corpus = {"corpus_file": str(source)} if isinstance(source, Path) else {"corpus_iterable": source}

    def run() -> None:
        model.workers = threads
        model.train(**corpus, total_words=words, epochs=model.epochs)

    return run


def gensim_best(lines: Lines, min_count: int, settings: w2v.Settings) -> tuple[bool, int]:
    """(from a file?, threads): the fastest of gensim's ways, in a short trial. One thread wins only on a toy."""
    words = sum(map(len, lines))
    trial = lines[:: max(1, words // 400_000)]
    model = gensim_model(trial, min_count, settings)
    model.epochs = 1 if words > 100_000 else model.epochs
    with as_file(trial) as path:
        ways = [(file, threads) for file in (True, False) for threads in ((2,) if words > 100_000 else (1, 2))]
        size = sum(map(len, trial))
        return min(ways, key=lambda way: seconds(gensim_run(model, path if way[0] else trial, size, way[1])))


def quality(vectors: w2v.WordVectors) -> tuple[float, float]:
    """Google analogies (percent, 15,000 commonest words) and SimLex-999 (Spearman)."""
    return 100 * w2v.quality.analogy_score(vectors).score, w2v.quality.similarity_score(vectors).score


def compare(name: str, lines: Lines, min_count: int = 5, scored: bool = False, **options: Any) -> float:
    """Print a row that sets our default call against gensim's fastest way, and give the ratio."""
    corpus, words = w2v.Corpus.from_texts(lines, min_count), sum(map(len, lines))
    settings = w2v.Settings(**options).for_corpus(len(corpus))  # gensim gets the same epochs, thinning and rate
    from_file, threads = gensim_best(lines, min_count, settings)
    w2v.train(w2v.Corpus.from_texts(lines[:200], 1), progress=False, **options)  # compile
    gensim, ours, scores = [], [], []
    with as_file(lines) as path:
        for seed in range(REPEATS):
            theirs = gensim_model(lines, min_count, replace(settings, seed=seed))
            gensim.append(seconds(gensim_run(theirs, path if from_file else lines, words, threads)))
            start = time.perf_counter()
            model = w2v.train(corpus, seed=seed, progress=False, **options)
            ours.append(time.perf_counter() - start)
            if scored:
                both = w2v.WordVectors(theirs.wv.index_to_key, theirs.wv.vectors), model.vectors
                scores.append(list(map(quality, both)))
    cells = [
        name,
        f"{spread(gensim)}; {'file' if from_file else 'iterable'}, {threads}",
        spread(ours),
        ratio(gensim, ours),
    ]
    if scored:
        analogies, simlex = np.mean(scores, axis=0).T
        cells += [" / ".join(f"{x:.1f}" for x in analogies), " / ".join(f"{x:.3f}" for x in simlex)]
    row(*cells)
    return median(gensim) / median(ours)


def start(*extra: str) -> None:
    heading("work", "gensim, s; mode, threads", "ours, s", "ratio", *extra)


def skipgram() -> None:
    start("analogies: gensim / ours", "SimLex")
    compare("skip-gram, negative", review_lines(), scored=True)


def models() -> None:
    start("analogies: gensim / ours", "SimLex")
    for architecture, objective in MODELS[1:]:
        compare(f"{architecture}, {objective}", review_lines(), 5, True, architecture=architecture, objective=objective)


def subwords() -> None:
    start("analogies: gensim / ours", "SimLex")
    compare("skip-gram, subwords", review_lines(), scored=True, subwords=(3, 6))


def variants() -> None:
    """Other kinds of text."""
    start()
    half = review_lines()[::2]
    compare("8-word sentences", cut(half, 8), epochs=1)
    toy = [line.split() for line in w2v.datasets.sample("toy.txt").read_text(encoding="utf-8").splitlines()]
    compare("toy corpus, 50 epochs", toy, 1, epochs=50)
    rng, size = np.random.default_rng(0), 300_000
    zipf = 1 / np.arange(1, size + 1)
    ids = rng.permutation(np.append(rng.choice(size, 2_700_000, p=zipf / zipf.sum()), np.arange(size)))
    compare("300,000 words", cut([[f"w{i}" for i in ids]], 200), 1, epochs=1)
