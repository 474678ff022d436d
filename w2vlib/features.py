"""Ways to turn texts into rows of numbers for a classifier. Each gives a function from texts to a matrix."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from typing_extensions import TypeAliasType

from .support import Matrix, Text, Tokenizer, require_memory, uninterrupted
from .text.examples import Examples
from .text.terms import term_counter
from .text.tokens import as_texts, normalize, tokenize
from .vectors.word_vectors import WordVectors

# Gives a dense or sparse matrix with one row per text, all zeros if it knows no word.
Features = TypeAliasType("Features", Callable[[Sequence[str]], Any])

NEGATIONS = frozenset({"not", "cannot", "no", "never", "neither", "nor", "hardly", "without", "nothing"})
CLAUSE_END = re.compile(r"[.,;:!?()—]|--")


def mean_vector(text: Text, vectors: WordVectors) -> Matrix:
    """The mean of the vectors of the known words, or zeros if there are none."""
    known = sorted(vectors.known(text))  # so that order cannot change even the rounding
    return vectors[known].sum(axis=0, dtype=float) / max(len(known), 1)


def mean_vectors(texts: Sequence[Text], vectors: WordVectors) -> Matrix:
    """`mean_vector` of each text, one row each."""
    return np.array([mean_vector(text, vectors) for text in as_texts(texts)])


def random_vectors(like: WordVectors, seed: int = 0) -> WordVectors:
    """A control: the same words and scale, but vectors that mean nothing."""
    matrix = np.random.default_rng(seed).normal(0, like.matrix.std(), like.matrix.shape)
    return WordVectors(like.words, matrix, like.tokenizer)


def tf_idf_features(train_texts: Sequence[str], tokenizer: Tokenizer | None = None) -> Features:
    """One column for each word, and each bigram (two neighbouring words), of the training texts."""
    with uninterrupted():
        from sklearn.feature_extraction.text import TfidfTransformer

    X, count = term_counter(train_texts, tokenizer, longest=2)
    weighting = TfidfTransformer().fit(X)
    return lambda texts: weighting.transform(count(texts))


def bigram_features(train: Examples, tokenizer: Tokenizer | None = None, longest: int = 2) -> Features:
    """The same columns, each weighted by how unevenly it falls among the classes of the training set.

    This is the naive Bayes weighting of Wang and Manning (2012). `longest=1` is a control with single words only.
    """
    X, count = term_counter(train.texts, tokenizer, longest)
    X, classes = X.sign(), len(train.classes)  # a term counts once in a text
    require_memory(32 * classes * X.shape[1], f"Counting {X.shape[1]:,} terms in {classes:,} classes", "Merge some")
    counts = 1 + np.vstack([np.asarray(X[train.labels == label].sum(axis=0)) for label in range(classes)])
    unevenness = np.ptp(np.log(counts / counts.sum(axis=1, keepdims=True)), axis=0)
    return lambda texts: count(texts).sign().multiply(unevenness).tocsr()


def roles(text: str, tokenizer: Tokenizer = tokenize) -> tuple[list[str], list[str], list[str]]:
    """The plain words, the words between a negation and the end of its clause, and those after "but"."""
    plain: list[str] = []
    negated: list[str] = []
    after_but: list[str] | None = None
    for clause in CLAUSE_END.split(text):
        side = plain
        for word in tokenizer(clause):
            lower = normalize(word)
            if lower == "but":
                side, after_but = plain, []
            elif after_but is not None:
                after_but.append(word)
            side.append(word)
            if lower in NEGATIONS or lower.endswith("n't"):
                side = negated
    return plain, negated, after_but or []


def negation_features(vectors: WordVectors) -> Features:
    """Three averages side by side, one for each of the `roles`, each weighted by its share of the words."""

    def row(text: str) -> Matrix:
        parts = roles(text, vectors.tokens)
        size = max(1, len(parts[0]) + len(parts[1]))
        return np.concatenate([mean_vector(words, vectors) * len(words) / size for words in parts])

    return lambda texts: np.array([row(text) for text in texts])
