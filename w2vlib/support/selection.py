"""Find the few largest of very many numbers without sorting them all."""

import numpy as np

from .names import Ids, Matrix, Vector


def largest(values: Vector, count: int) -> Ids:
    """As `np.argsort(-values)[:count]`."""
    count = min(count, len(values))
    # The count-th best of a sample is a floor for the count-th best of all, so few need sorting.
    sample = values[:: max(1, len(values) // (count * 1000))]
    best = np.flatnonzero(values >= np.partition(sample, -count)[-count])
    return best[np.argsort(-values[best], kind="stable")][:count]


def largest_in_rows(values: Matrix, count: int) -> Ids:
    """As `np.argsort(-values)[:, :count]`. They must lie in the `count` groups of columns with the largest maxima."""
    rows, columns = values.shape
    groups = max(count, columns // 32)
    whole = columns // groups * groups
    best = np.argpartition(-values[:, :whole].reshape(rows, -1, groups).max(axis=1), count - 1)[:, :count]
    members = (best[:, :, None] + np.arange(0, whole, groups)).reshape(rows, -1)
    members = np.hstack([members, np.tile(np.arange(whole, columns), (rows, 1))])
    return np.take_along_axis(members, np.argsort(-np.take_along_axis(values, members, 1))[:, :count], 1)
