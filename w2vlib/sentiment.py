"""A linear classifier on top of any features, and the sweep that chooses its regularization."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from typing import Any, Protocol

import numpy as np
from numpy.typing import ArrayLike

from .arrays import Ids, Matrix, Vector
from .features import Features, mean_vectors
from .losses import softmax
from .tasks import Examples, Task
from .vectors import WordVectors

STRENGTHS = tuple(10 ** (power / 2) for power in range(-6, 7))  # λ from 0.001 to 1,000


class Predictor(Protocol):
    def probabilities(self, texts: Sequence[str]) -> Matrix: ...


def accuracy(model: Predictor, examples: Examples) -> float:
    return float(np.mean(model.probabilities(examples.texts).argmax(axis=1) == examples.labels))


def margin(score: float, size: int) -> float:
    """Half the width of the 95% interval around an accuracy measured on `size` examples."""
    return float(1.96 * np.sqrt(score * (1 - score) / size))


def interval(score: ArrayLike, size: int) -> tuple[Vector, Vector]:
    """Wilson's 95% interval. It is close to score ± margin, and still sound for few examples or a perfect score."""
    extra = 1.96**2  # as if this many more examples had been seen, half of them right
    centre = (np.multiply(score, size) + extra / 2) / (size + extra)
    half = np.sqrt(extra * (np.multiply(score, np.subtract(1, score)) * size + extra / 4)) / (size + extra)
    return centre - half, centre + half


def majority_accuracy(task: Task) -> float:
    """The test accuracy of always answering with the commonest training class."""
    return float(np.mean(task.test.labels == np.bincount(task.train.labels).argmax()))


def confusion(labels: Ids, predictions: Ids, classes: int) -> Matrix:
    """How many examples of each true class (row) were given each class (column)."""
    return np.bincount(labels * classes + predictions, minlength=classes**2).reshape(classes, classes)


@dataclass(frozen=True, eq=False)
class Classifier:
    features: Features
    W: Matrix  # with two classes only their difference matters, so row 0 is held at zero
    b: Vector

    def scores(self, X: Any) -> Matrix:
        return np.asarray(X @ self.W.T + self.b)

    def probabilities(self, texts: Sequence[str]) -> Matrix:
        return softmax(self.scores(self.features([texts] if isinstance(texts, str) else texts)))


@dataclass(frozen=True, eq=False)
class Sweep:
    """One classifier for each strength λ. The test split is not read until `test_accuracy` is."""

    task: Task = field(repr=False)
    strengths: Vector
    train_accuracy: Vector
    dev_accuracy: Vector
    dev_predictions: Matrix = field(repr=False)
    classifiers: list[Classifier] = field(repr=False)

    @property
    def best(self) -> int:
        """The place of the best λ on dev. A tie goes to the stronger, simpler model."""
        return int(np.lexsort((self.strengths, self.dev_accuracy))[-1])

    @property
    def best_strength(self) -> float:
        return float(self.strengths[self.best])

    @property
    def classifier(self) -> Classifier:
        return self.classifiers[self.best]

    @cached_property
    def test_accuracy(self) -> float:
        return accuracy(self.classifier, self.task.test)


def sweep(task: Task, vectors: WordVectors | Features, strengths: ArrayLike = STRENGTHS) -> Sweep:
    """Fit a classifier for each λ on the mean of `vectors`, or on any other features."""
    from scipy.sparse import issparse
    from sklearn.linear_model import LogisticRegression
    from threadpoolctl import threadpool_limits

    strengths = np.array(strengths, dtype=float, ndmin=1)
    if not (strengths.size and np.all(np.isfinite(strengths) & (strengths > 0))):
        raise ValueError(f"strengths must be one or more numbers above 0; got {strengths.tolist()}.")
    if not isinstance(task, Task):
        raise TypeError(f"sweep needs a task, not {type(task).__name__}. Call .split() on labelled examples.")
    if absent := [name for label, name in enumerate(task.classes) if label not in task.train.labels]:
        raise ValueError(f"The training set has no example of the class {absent[0]!r}.")
    features = partial(mean_vectors, vectors=vectors) if isinstance(vectors, WordVectors) else vectors
    X, X_dev = features(task.train.texts), features(task.dev.texts)
    if abs(X).max() == 0:
        raise ValueError("No word of the training texts has a vector. Are the vectors in another language?")

    # Centring changes only the bias, which is put right below, and the solver needs far fewer steps.
    centre = np.zeros(X.shape[1]) if issparse(X) else X.mean(axis=0)
    centred = X if issparse(X) else X - centre
    model, fitted = LogisticRegression(tol=1e-5, max_iter=2000, warm_start=True), {}
    with threadpool_limits(1):  # on matrices this small, threads cost more than they save
        for strength in np.unique(strengths)[::-1]:  # each fit starts from the one before
            model.set_params(C=1 / strength).fit(centred, task.train.labels)
            W, b = model.coef_.copy(), model.intercept_ - model.coef_ @ centre
            if len(W) == 1:
                W, b = np.vstack([0 * W, W]), np.append(0, b)
            fitted[strength] = Classifier(features, W, b)
    classifiers = [fitted[strength] for strength in strengths]
    on_train, on_dev = (np.array([c.scores(rows).argmax(axis=1) for c in classifiers]) for rows in (X, X_dev))
    train_accuracy, dev_accuracy = (
        (on_train == task.train.labels).mean(1),
        (on_dev == task.dev.labels).mean(1),
    )
    return Sweep(task, strengths, train_accuracy, dev_accuracy, on_dev, classifiers)


@dataclass(frozen=True)
class Committee:
    """Several models voting by the mean of their log-probabilities."""

    members: Sequence[Predictor]

    def probabilities(self, texts: Sequence[str]) -> Matrix:
        return softmax(np.mean([np.log(model.probabilities(texts) + 1e-30) for model in self.members], axis=0))
