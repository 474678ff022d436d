"""Word vectors from counting: TF-IDF, co-occurrence, PPMI and truncated SVD. Every matrix stays sparse."""

import numpy as np
from scipy.sparse import coo_array, csr_array, diags_array, vstack

from .support import Ids, Tokenizer, require_memory, require_whole, uninterrupted
from .text.corpus import Corpus
from .training.compiled import compiling
from .vectors.word_vectors import WordVectors


def tally(rows: Ids, columns: Ids, shape: tuple[int, int]) -> csr_array:
    """How often each (row, column) occurs."""
    return coo_array((np.ones(len(rows)), (rows, columns)), shape).tocsr()


def document_of_each_token(corpus: Corpus) -> Ids:
    """For each token, the number of the document that holds it."""
    return np.repeat(np.arange(len(corpus.ends), dtype=np.int32), np.diff(corpus.ends, prepend=0))


def term_document(corpus: Corpus) -> csr_array:
    """How often each word (row) occurs in each document (column)."""
    return tally(corpus.ids, document_of_each_token(corpus), (len(corpus.vocabulary), len(corpus.ends)))


def tf_idf(counts: csr_array) -> csr_array:
    """Each count times log(documents / documents that hold the word)."""
    holders = (counts > 0).sum(axis=1)
    return csr_array(diags_array(np.log(counts.shape[1] / np.maximum(holders, 1))) @ counts)


def cooccurrence(corpus: Corpus, window: int = 5, fading: bool = False) -> csr_array:
    """How often each outside word (column) is within `window` places of each centre word (row).

    With `fading`, as in GloVe, a word j places away counts only 1 / j.
    """
    with compiling():
        from .training.compiled.counting import blocks_of_rows

    require_whole("window", window, 1, 100)
    require_memory(16 * len(corpus), f"Counting the pairs of {len(corpus):,} tokens", "Use less text")
    blocks = []
    for block in blocks_of_rows(corpus, 1 / np.arange(1, window + 1) if fading else np.ones(window)):
        blocks.append(block)
        require_memory(
            36 * sum(b.nnz for b in blocks), f"Counting pairs within {window} places", "Use a smaller window"
        )
    return csr_array(vstack(blocks).T)  # it is symmetric, and turning it puts each row's entries in order


def pmi(counts: csr_array) -> csr_array:
    """log P(c, o) / (P(c) P(o)), for the pairs that occur."""
    pairs = csr_array(counts, copy=True)
    expected = pairs.sum(axis=1).repeat(np.diff(pairs.indptr)) * pairs.sum(axis=0)[pairs.indices] / pairs.sum()
    pairs.data = np.log(pairs.data / expected)
    return pairs


def ppmi(counts: csr_array) -> csr_array:
    """PMI with everything negative set to zero."""
    return pmi(counts).maximum(0)


def svd_vectors(
    words: list[str], matrix: csr_array, dim: int = 100, seed: int = 0, tokenizer: Tokenizer | None = None
) -> WordVectors:
    """Each row squeezed into the `dim` directions that explain most of the matrix."""
    with uninterrupted():
        from sklearn.utils.extmath import randomized_svd

    require_whole("dim", dim, 1, min(matrix.shape))
    require_memory(16 * sum(matrix.shape) * dim, f"An SVD with dim={dim:,}", "Lower dim")
    left, strengths, _ = randomized_svd(matrix.astype(np.float32), dim, n_iter=4, random_state=seed)
    return WordVectors(words, left * np.sqrt(strengths), tokenizer)  # the root shares the strengths with the columns
