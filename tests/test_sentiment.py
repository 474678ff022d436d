from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import binomtest
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer
from sklearn.linear_model import LogisticRegression

import w2vlib as w2v
from w2vlib import features, plots, recurrent, sentiment
from w2vlib.sentiment.classifier import fit
from w2vlib.text.examples import Examples, Task
from w2vlib.text.terms import term_counter


def test_rotten_tomatoes_target(task, vectors):
    result = w2v.sweep(task, vectors)
    assert result.test_accuracy >= 0.74 and sentiment.majority_accuracy(task) == 0.5
    assert result.dev_accuracy[list(result.strengths).index(result.best_strength)] == result.dev_accuracy.max()


@pytest.mark.downloads("SST")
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


TEXTS = st.lists(st.text("abc ", max_size=14), min_size=1, max_size=5)


@given(TEXTS, TEXTS, st.integers(1, 4))
def test_terms_are_counted_as_scikit_learn_counts_them(train, others, longest):
    train = [*train, "a"]
    reference = CountVectorizer(tokenizer=str.split, token_pattern=None, ngram_range=(1, longest)).fit(train)
    X, count = term_counter(train, None, longest)
    ours = np.vstack([X.toarray(), count(others).toarray()])
    assert sorted(ours.T.tolist()) == sorted(reference.transform(train + others).toarray().T.tolist())


def test_tf_idf_is_scikit_learns(task):
    train, dev = task.train.texts[:300], task.dev.texts[:50]
    reference = TfidfVectorizer(tokenizer=w2v.tokenize, token_pattern=None, ngram_range=(1, 2)).fit(train)
    ours, theirs = features.tf_idf_features(train)(dev), reference.transform(dev)
    assert ours.shape == theirs.shape and np.allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray())


def test_texts_with_no_words_give_no_terms():
    with pytest.raises(ValueError, match="hold no words"):
        features.tf_idf_features(["", "!!!"])


@given(st.integers(0, 999), st.integers(2, 4))
def test_the_shortcuts_give_the_classifier_of_a_plain_fit(seed, classes):
    rng = np.random.default_rng(seed)
    X, labels = rng.normal(size=(8, 30)) * (rng.random((8, 30)) < 0.15), np.arange(8) % classes
    stored = csr_array(X)
    stored.data[0] = 0  # a zero that is stored
    X = stored.toarray()
    plain = LogisticRegression(solver="newton-cg", tol=1e-10).fit(X, labels)
    for form in (X, stored):
        W, b = fit(form, labels, [1])[1]
        assert np.allclose(w2v.softmax(X @ W.T + b), plain.predict_proba(X), atol=1e-5)
        assert np.allclose(W[-1], plain.coef_[-1], atol=1e-5)


def test_the_controls_keep_the_words_and_lose_their_order(task):
    words_only = features.bigram_features(task.train, longest=1)
    shuffled = task.dev.shuffled()
    assert np.array_equal(shuffled.labels, task.dev.labels) and shuffled.texts != task.dev.shuffled(1).texts
    assert (words_only(shuffled.texts) != words_only(task.dev.texts)).nnz < 10  # "n't 's" can run together
    assert np.mean([w2v.tokenize(a) == w2v.tokenize(b) for a, b in zip(shuffled.texts, task.dev.texts)]) < 0.02


def test_the_recurrent_network_learns_what_an_average_cannot(vectors):
    pairs = [(f"{bad} but {good}", f"{good} but {bad}") for good in ("good", "fun", "smart") for bad in ("bad", "dull")]
    examples = Examples([text for pair in pairs for text in pair], np.resize([1, 0], 12), ("negative", "positive"))
    network = recurrent.train_recurrent(examples, vectors, hidden=8, epochs=100, learning_rate=0.02)
    average = w2v.sweep(Task(examples, examples, examples), vectors, [1]).classifier
    assert w2v.accuracy(network, examples) == 1 and w2v.accuracy(average, examples) == 0.5
    assert w2v.accuracy(sentiment.Committee([network, average]), examples) == 1
    assert np.allclose(network.word_by_word("bad but good")[-1], network.probabilities(["x y", "bad but good"])[1])
    assert np.allclose(network.probabilities(["", "qqqq"]).sum(axis=1), 1)


def sides(**labels):
    """A task whose texts are "bad", "good", "good", "good" on every side, with these labels."""
    texts = ["bad", "good", "good", "good"]
    return Task(**{side: Examples(texts, np.array(y), ("no", "yes")) for side, y in labels.items()})


BAD_GOOD = w2v.WordVectors(["bad", "good"], [[-1], [1]])
DIFFERENT_SIDES = sides(train=[0, 1, 1, 1], dev=[0, 1, 1, 0], test=[1, 0, 0, 1])


def test_each_score_comes_from_its_own_split():
    result = w2v.sweep(DIFFERENT_SIDES, BAD_GOOD, [0.01])
    assert (result.train_accuracy[0], result.dev_accuracy[0], result.test_accuracy) == (1, 0.75, 0.25)
    assert result.dev_report().recall == {"no": 0.5, "yes": 1} and result.test_report.recall == {"no": 0, "yes": 0.5}


def test_a_tie_goes_to_the_stronger_penalty():
    result = w2v.sweep(DIFFERENT_SIDES, BAD_GOOD, [0.01, 0.1, 1000, 0.001])
    assert list(result.dev_accuracy) == [0.75, 0.75, 0.5, 0.75] and result.best_strength == 0.1


def test_what_the_sweep_chart_draws():
    result = w2v.sweep(DIFFERENT_SIDES, BAD_GOOD, [0.01, 1000])
    drawn = plots.sweep_curves(result, "Title").figure.axes[0].lines
    heights = {line.get_label(): list(line.get_ydata()) for line in drawn}
    assert (heights["train"], heights["dev"], heights["majority class"]) == ([100, 75], [75, 50], [50, 50])
    assert [0.01, 0.01] in [list(line.get_xdata()) for line in drawn]


def test_a_rare_class_that_is_never_found_shows_beside_the_accuracy():
    examples = Examples(["good"] * 100, np.array([0] * 95 + [1] * 5), ("common", "rare"))
    result = w2v.sweep(Task(examples, examples, examples), BAD_GOOD)
    for shown in (repr(result), repr(result.test_report)):
        assert "accuracy 95.0%" in shown and "majority class 95.0%\nrecall: common 100%, rare 0%" in shown
    assert "rare 0%" in [text.get_text() for text in plots.confusion(result, "Title").ax.get_yticklabels()]


def test_the_tf_idf_fit_has_converged_at_every_strength(task):
    small = task.smaller(300)
    transform = features.tf_idf_features(small.train.texts)
    result, X = w2v.sweep(small, transform), transform(small.train.texts)
    for strength, model in zip(result.strengths, result.classifiers):
        error = model.probabilities(small.train.texts)[:, 1] - small.train.labels
        assert abs(X.T @ error + strength * model.W[1]).max() < 1e-5 and abs(error.sum()) < 1e-5
    assert result.best_strength == 1


def test_negation_features_put_each_word_in_its_role():
    vectors = w2v.WordVectors(["not", "long", "but", "dull"], np.eye(4))
    row = features.negation_features(vectors)(["not long but dull"])
    assert (4 * row.reshape(3, 4)).tolist() == [[1, 0, 1, 1], [0, 1, 0, 0], [0, 0, 0, 1]]


def test_training_hides_a_share_of_the_inputs_and_scales_up_the_rest(monkeypatch):
    seen, loss = [], recurrent.recurrent_loss
    monkeypatch.setattr(recurrent, "recurrent_loss", lambda weights, X, y: seen.append(X) or loss(weights, X, y))
    examples = Examples(["good " * 500] * 4, np.array([0, 1, 0, 1]), ("no", "yes"))
    recurrent.train_recurrent(examples, BAD_GOOD, hidden=2, epochs=1, dropout=0.75)
    assert set(seen[0].ravel()) == {0, 4} and seen[0].mean() == pytest.approx(1, abs=0.1)


def test_two_models_are_compared_on_the_same_examples():
    sharp, blunt = w2v.sweep(DIFFERENT_SIDES, BAD_GOOD, [0.01, 1000]).classifiers
    on_dev, on_test = (sentiment.compare(sharp, blunt, side) for side in (DIFFERENT_SIDES.dev, DIFFERENT_SIDES.test))
    assert (on_dev.difference, on_test.difference) == (0.25, -0.25)
