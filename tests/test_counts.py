import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array, issparse

import w2vlib as w2v
from w2vlib import counts, quality
from w2vlib.training.compiled import counting


@given(st.lists(st.lists(st.sampled_from("abcd"), max_size=7), max_size=4), st.integers(1, 9))
def test_cooccurrence_counts_the_pairs(texts, window):
    corpus = w2v.Corpus.from_texts([*texts, "a b"], 1)
    expected = np.zeros((len(corpus.vocabulary),) * 2)
    for ids in corpus.documents():
        for pair in w2v.pairs(ids, window):
            expected[pair] += 1
    for block in (3, counting.BLOCK):
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(counting, "BLOCK", block)
            N = counts.cooccurrence(corpus, window)
        assert np.array_equal(N.toarray(), expected) and N.has_canonical_format and N.data.all()


def test_tf_idf_and_ppmi_by_hand():
    tf = counts.term_document(w2v.Corpus.from_texts(["a a b b", "a"], 1))
    assert counts.tf_idf(tf).toarray() == pytest.approx(np.array([[0, 0], [2 * np.log(2), 0]]))
    ppmi = counts.ppmi(csr_array([[3.0, 1], [0, 4]]))
    assert issparse(ppmi) and ppmi.toarray() == pytest.approx(np.log([[2, 1], [1, 1.6]]))


def test_svd_finds_planted_groups(toy):
    matrix = counts.ppmi(counts.cooccurrence(toy, 2))
    assert quality.group_score(counts.svd_vectors(toy.vocabulary.words, matrix, 20), w2v.datasets.toy_groups()) == 1
    with pytest.raises(ValueError, match="dim"):
        counts.svd_vectors(toy.vocabulary.words, matrix, 1000)


def test_svd_vectors_share_the_strengths_evenly():
    matrix = np.array([[9.0, 2, 0], [2, 4, 1], [0, 1, 3]])  # positive definite, so it is some V times Vᵀ
    V = counts.svd_vectors(list("abc"), csr_array(matrix), 3).matrix
    assert np.allclose(V @ V.T, matrix, atol=1e-4)


def test_quality_measures_can_fail(toy):
    vectors = w2v.WordVectors(["a", "as", "b", "bs"], [[1, 0], [1, 0.1], [1, 0.5], [-1, 0]])
    assert quality.pair_score(vectors, [("a", "as"), ("b", "bs"), ("c", "cs"), ("as", "a")], topn=1) == 0.5
    assert quality.group_score(vectors, {"one": ["a", "as"], "two": ["b", "bs"]}) == 0.75


def test_s_pairs_include_both_bounds():
    counts = {"film": 9, "films": 2, "plot": 3, "plots": 9, "role": 4, "roles": 4, "song": 5, "songs": 5}
    assert quality.s_pairs(w2v.Vocabulary(counts, counts.values()), 3, 4) == [("plot", "plots"), ("role", "roles")]


def test_svd_vectors_keep_the_tokenizer():
    vectors = counts.svd_vectors(list("好差"), csr_array(np.eye(2)), 2, tokenizer=list)
    assert vectors.known("好差") == ["好", "差"]


def test_the_cached_svd_is_the_svd_of_the_settings_asked_for(toy, tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLIB_CACHE", str(tmp_path))
    monkeypatch.setattr(w2v.datasets.catalogue, "review_corpus", lambda: toy)
    for window, dim, seed in [(2, 5, 0), (3, 5, 0), (2, 4, 0), (2, 5, 1), (2, 5, 0)]:
        expected = counts.svd_vectors(toy.vocabulary.words, counts.ppmi(counts.cooccurrence(toy, window)), dim, seed)
        assert np.array_equal(w2v.datasets.review_svd(window, dim, seed).matrix, expected.matrix)
    assert len(list(tmp_path.iterdir())) == 4
