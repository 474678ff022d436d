from collections import Counter
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2vlib as w2v
from w2vlib import explorers, pieces, quality
from w2vlib.training.compiled.pieces import Pieces


@pytest.fixture(scope="module")
def model(toy):
    return w2v.train(toy, subwords=(3, 6), dim=20)


def test_ngrams_by_hand():
    assert pieces.ngrams("cat", 3, 4) == ["<ca", "cat", "at>", "<cat", "cat>"]


def test_a_word_is_the_mean_of_its_rows_and_an_unseen_word_of_its_ngrams(model):
    vectors, w = model.vectors, model.vocabulary.index["piano"]
    assert np.allclose(vectors["piano"], np.mean([model.G[w], *vectors.ngrams[pieces.ngrams("piano")]], 0), atol=1e-6)
    assert np.allclose(vectors["pix"], vectors.ngrams["<pi"]) and "pix" not in vectors
    assert vectors.most_similar("pianno")[0][0] == "piano" and w2v.mean_vector("pianno", vectors).any()
    with pytest.raises(w2v.UnknownWordError):
        vectors["😡😡😡"]


@pytest.mark.parametrize("objective", ["negative", "hierarchical", "softmax"])
@pytest.mark.parametrize("architecture", ["skipgram", "cbow"])
def test_every_model_takes_subwords(toy, architecture, objective):
    vectors = w2v.train(toy, architecture=architecture, objective=objective, subwords=(3, 6), dim=20).vectors
    assert quality.group_score(vectors, w2v.datasets.toy_groups()) >= 0.9


@given(st.integers(0, 99), st.integers(1, 40))
def test_the_compiled_means_and_additions_are_a_matrix_product(seed, dim):
    rng = np.random.default_rng(seed)
    rows, starts = rng.integers(6, size=9, dtype=np.int32), np.array([0, 1, 5, 9])
    shares = 1 / (1 + np.bincount(rows, minlength=6).astype(np.float32))
    held = np.array([np.bincount(rows[a:b], minlength=6) for a, b in pairwise(starts)])[[2, 0]]
    table, changes, words = Pieces(rows, starts, shares, dim, seed), rng.normal(size=(2, dim)), np.array([2, 0])
    G, V = table.matrix(), np.zeros((3, dim))
    table.build(V, words)
    assert not V[1].any() and np.allclose(V[words], held @ G / held.sum(axis=1, keepdims=True), atol=1e-5)
    V[words] += changes
    table.hand_back(V, words)
    assert np.allclose(table.matrix(), G + shares[:, None] * (held.T @ changes), atol=1e-5)


def test_saving_and_the_cache_keep_the_ngrams(model, toy, tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="would lose the n-grams.*npz"):
        model.vectors.save(tmp_path / "v.bin")
    assert not list(tmp_path.iterdir())
    model.vectors.save(tmp_path / "v.npz")
    monkeypatch.setenv("W2VLIB_CACHE", str(tmp_path / "cache"))
    _, cached = (w2v.train_cached(toy, subwords=(3, 6), dim=20).vectors for _ in range(2))
    for again in (w2v.WordVectors.load(tmp_path / "v.npz"), cached):
        assert np.array_equal(again["cat", "pianno"], model.vectors["cat", "pianno"])
    (tmp_path / "v.npz").write_bytes((tmp_path / "v.npz").read_bytes()[:-50])
    with pytest.raises(ValueError, match="v.npz is damaged"):
        w2v.WordVectors.load(tmp_path / "v.npz")


@given(st.lists(st.text(), min_size=1, max_size=4, unique=True))
def test_our_own_format_holds_any_words(folder, words):
    w2v.WordVectors(words, np.eye(len(words))).save(folder / "v.npz")
    assert w2v.WordVectors.load(folder / "v.npz").words == words


@pytest.mark.parametrize("lengths", [3, (6, 3), (0, 2), (3, 99), "36"])
def test_bad_lengths(toy, lengths):
    with pytest.raises(ValueError, match="subwords"):
        w2v.train(toy, subwords=lengths)


@given(st.dictionaries(st.text("abc", min_size=1, max_size=6), st.integers(1, 9), min_size=1))
def test_each_merge_is_a_commonest_pair_and_pieces_spell_their_word(times):
    merges = pieces.learn_merges(w2v.Vocabulary(times, times.values()), 8)
    for n, best in enumerate(merges):
        totals = Counter(p for word in times for p in [*pairwise(pieces.split_by(word, merges[:n]))] * times[word])
        assert totals[best] == max(totals.values())
    assert all("".join(pieces.split_by(word, merges)) == f"{word}>" for word in [*times, "xab"])


def test_phrases_by_hand():
    corpus = w2v.Corpus.from_texts(["new york is", "in new york", "new", "york in is"], 1)
    phrases = pieces.find_phrases(corpus, least=1, threshold=0)
    assert phrases == {("new", "york"): (2 - 1) * 10 / (3 * 3)}
    assert pieces.join_phrases("A new New York", phrases) == ["a", "new", "new_york"]


def test_the_explorers(model, toy):
    explorer = explorers.subwords(model.vectors, "Pianno")
    assert explorer.view.facts["nearest"][0][0] == "piano" and "never seen" in explorer.view.caption
    assert "not in the vocabulary" in explorer.set(word="</svg>").error
    assert "made of n-grams" in explorers.neighbours(model.vectors, "pianno").view.caption
    merges = pieces.learn_merges(toy.vocabulary, 60)
    stepper = explorers.merges(merges, "the pianos")
    assert stepper.view.facts["pieces"][0] == ["t", "h", "e>"]
    assert stepper.set(step=99).view.facts["pieces"] == [pieces.split_by(word, merges) for word in ("the", "pianos")]
