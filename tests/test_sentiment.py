from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

import w2vlib as w2v
from w2vlib import features, recurrent, sentiment
from w2vlib.tasks import Examples, Task


def test_rotten_tomatoes_target(task, vectors):
    result = w2v.sweep(task, vectors)
    assert result.test_accuracy >= 0.74 and sentiment.majority_accuracy(task) == 0.5
    assert result.dev_accuracy[list(result.strengths).index(result.best_strength)] == result.dev_accuracy.max()


@pytest.mark.downloads
def test_sst_target(vectors):
    assert w2v.sweep(w2v.datasets.sst5(), vectors).test_accuracy >= 0.42


def test_the_sweep_never_reads_test(task, vectors):
    result = w2v.sweep(replace(task.smaller(100), test=None), vectors, [1000, 0.01])
    assert result.train_accuracy[0] < result.train_accuracy[1]


@pytest.mark.parametrize("classes", [2, 3])
def test_each_classifier_has_zero_gradient_at_its_own_strength(task, vectors, classes):
    examples = Examples(task.train.texts[:90], np.arange(90) % classes, tuple("abc"[:classes]))
    result, X = (
        w2v.sweep(Task(examples, examples, examples), vectors, [0.1, 10]),
        w2v.mean_vectors(examples.texts, vectors),
    )
    for strength, model in zip(result.strengths, result.classifiers):
        error = model.probabilities(examples.texts) - np.eye(classes)[examples.labels]
        grad_W, grad_b = error.T @ X + strength * model.W, error.sum(axis=0)
        assert abs(grad_W[1:]).max() < 0.01 and abs(grad_b).max() < 0.01


def test_bad_sweeps(task, vectors):
    for message, arguments in {
        "strengths": (task, vectors, [0]),
        "split": (task.train, vectors),
        "no example of the class 'positive'": (task.smaller(1), vectors),
        "No word": (task, w2v.WordVectors(["жук"], [[1]])),
    }.items():
        with pytest.raises((ValueError, TypeError), match=message):
            w2v.sweep(*arguments)


@given(words=st.permutations(["not", "a", "good", "film", "a", "qqqq"]))
def test_the_mean_ignores_order_and_unknown_words(vectors, words):
    assert np.allclose(
        w2v.mean_vector(words, vectors), vectors["not", "a", "a", "good", "film"].mean(axis=0), atol=1e-6
    )


def test_no_known_word_is_the_zero_vector(vectors):
    assert np.array_equal(w2v.mean_vectors(["", "qqqq"], vectors), np.zeros((2, 100)))


@pytest.mark.parametrize(("right", "size"), [(8, 8), (0, 3), (750, 1000)])
def test_interval_matches_scipy(right, size):
    expected = binomtest(right, size).proportion_ci(method="wilson")
    assert sentiment.interval(right / size, size) == pytest.approx(tuple(expected), abs=1e-4)


def test_roles():
    assert features.roles("It isn't good, sadly") == (["it", "is", "n't", "sadly"], ["good"], [])
    assert features.roles("not long but dull") == (["not", "but", "dull"], ["long"], ["dull"])


def test_bigrams_weigh_telling_features(task):
    transform = features.bigram_features(task.train)
    assert transform(["boring"]).sum() > 10 * transform(["the"]).sum()
    assert (transform(["not good"]) != transform(["good not"])).nnz


def test_the_recurrent_network_learns_what_an_average_cannot(vectors):
    pairs = [(f"{bad} but {good}", f"{good} but {bad}") for good in ("good", "fun", "smart") for bad in ("bad", "dull")]
    examples = Examples([text for pair in pairs for text in pair], np.resize([1, 0], 12), ("negative", "positive"))
    network = recurrent.train_recurrent(examples, vectors, hidden=8, epochs=100, learning_rate=0.02)
    average = w2v.sweep(Task(examples, examples, examples), vectors, [1]).classifier
    assert w2v.accuracy(network, examples) == 1 and w2v.accuracy(average, examples) == 0.5
    assert w2v.accuracy(sentiment.Committee([network, average]), examples) == 1
    assert np.allclose(network.word_by_word("bad but good")[-1], network.probabilities(["x y", "bad but good"])[1])
    assert np.allclose(network.probabilities(["", "qqqq"]).sum(axis=1), 1)
