"""Names for the kinds of array that the equations use."""

from typing import Any

from numpy.typing import NDArray

Vector = NDArray[Any]  # one axis of floats
Matrix = NDArray[Any]  # two axes, one row per word or example
Ids = NDArray[Any]  # integers that index the vocabulary, or name a class
