"""Checks for the notebooks' exercises. `check(my_function)` says what is wrong, and often why."""

from . import classifiers, word2vec
from .answers import my_functions
from .checking import Verdict, check
from .diagnosis import EXERCISES

__all__ = ["EXERCISES", "Verdict", "check", "classifiers", "my_functions", "word2vec"]
