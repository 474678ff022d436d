"""Features that give the same classifier for less work. This is there only for speed."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..support import Matrix, Vector


def simplify(X: Any) -> tuple[Any, Callable[[Matrix, Vector], tuple[Matrix, Vector]]]:
    """Features to fit in place of X, and a function from their best W and b to those of X."""
    if isinstance(X, np.ndarray):  # centring changes only the bias, and the solver needs far fewer steps
        centre = X.mean(axis=0)
        return X - centre, lambda W, b: (W, b - W @ centre)
    basis = merged_columns(X)
    return X @ basis, lambda W, b: (W @ basis.T, b)


def merged_columns(X: Any) -> Any:
    """Orthonormal columns that span the rows of a sparse X, and so its best weights.

    Most bigrams occur in one text alone. The penalty makes their weights proportional to their entries there, so one
    column serves all of a text's.
    """
    X = X.tocsc(copy=True)
    X.eliminate_zeros()
    width, alone = X.shape[1], np.diff(X.indptr) == 1
    group, entry = np.arange(width), np.ones(width)
    group[alone], entry[alone] = width + X.indices[X.indptr[:-1][alone]], X.data[X.indptr[:-1][alone]]
    group = np.unique(group, return_inverse=True)[1]
    length = np.sqrt(np.bincount(group, entry**2))
    return type(X)((entry / length[group], (np.arange(width), group)))
