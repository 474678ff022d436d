"""w2vlib: the library behind the word2vec workbook. `docs/library.md` is its manual.

Importing it loads NumPy and little else. Import `counts`, `recurrent`, `plots`, `explorers` and `exercises`
by name when you need them.
"""

from . import datasets
from .cache import train_cached
from .corpus import Corpus
from .features import mean_vector, mean_vectors, random_vectors
from .gradcheck import check_gradient, numerical_gradient, relative_error
from .huffman import huffman_tree
from .losses import (
    hierarchical_softmax_loss,
    log_softmax,
    negative_sampling_loss,
    sigmoid,
    softmax,
    softmax_loss,
    window_loss,
)
from .sampling import keep_probability, noise_distribution
from .sentiment import accuracy, margin, sweep
from .settings import Settings
from .text import UnknownWordError, Vocabulary, pairs, tokenize, windows
from .training import Model, train, train_epochs
from .vectors import WordVectors

__all__ = [
    "Corpus", "Model", "Settings", "UnknownWordError", "Vocabulary", "WordVectors", "accuracy",
    "check_gradient", "datasets", "hierarchical_softmax_loss", "huffman_tree", "keep_probability",
    "log_softmax", "margin", "mean_vector", "mean_vectors", "negative_sampling_loss", "noise_distribution",
    "numerical_gradient", "pairs", "random_vectors", "relative_error", "sigmoid", "softmax", "softmax_loss",
    "sweep", "tokenize", "train", "train_cached", "train_epochs", "window_loss", "windows",
]  # fmt: skip
