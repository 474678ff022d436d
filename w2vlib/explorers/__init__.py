"""The notebooks' live widgets: a few controls above a picture. Each function returns an `Explorer`."""

from .base import Explorer
from .classifiers import regularization, review, word_order
from .model import gradient_check, network, sgd_steps, tree
from .text import counting, missing_word, noise, one_hot, window
from .training import own_text, replay, trainer
from .vectors import analogy, neighbours

__all__ = [
    "Explorer", "analogy", "counting", "gradient_check", "missing_word", "neighbours", "network", "noise",
    "one_hot", "own_text", "regularization", "replay", "review", "sgd_steps", "trainer", "tree", "window",
    "word_order",
]  # fmt: skip
