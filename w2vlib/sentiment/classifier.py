"""A linear classifier on top of any features, and a vote among classifiers."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..features import Features
from ..maths.losses import softmax
from ..support import Ids, Matrix, Text, Vector, uninterrupted
from ..text.tokens import as_texts
from .scores import Predictor
from .shortcuts import simplify


def as_matrix(X: Any) -> Any:
    """Features in double precision, in a form whose rows can be picked."""
    return X.tocsr().astype(float) if hasattr(X, "tocsr") else np.asarray(X, float)


def readable(X: Any) -> Vector:
    """Which rows of features are not all zeros: the texts in which some word is known."""
    return np.asarray(abs(X).sum(axis=1)).ravel() > 0


@dataclass(frozen=True, eq=False)
class Classifier:
    """Softmax regression on the features of a text."""

    features: Features
    W: Matrix  # with two classes only their difference matters, so row 0 is held at zero
    b: Vector
    shares: Vector  # of the classes in the training set

    def scores(self, X: Any) -> Matrix:
        """W x + b for each row x of features."""
        return np.asarray(X @ self.W.T + self.b)

    def chances(self, X: Any) -> Matrix:
        """Class probabilities for each row of features. A row of zeros gets the training set's shares.

        The bias alone would be no answer: it offsets the typical text's features, so it can lean far to one side.
        """
        return np.where(readable(X)[:, None], softmax(self.scores(X)), self.shares)

    def probabilities(self, texts: Sequence[Text]) -> Matrix:
        """Class probabilities for each text."""
        return self.chances(as_matrix(self.features(list(as_texts(texts)))))  # type: ignore[arg-type]


def fit(X: Any, labels: Ids, strengths: Vector) -> dict[float, tuple[Matrix, Vector]]:
    """For each λ, the W and b that minimise the summed cross-entropy plus λ/2 ‖W‖²."""
    with uninterrupted():
        from sklearn.linear_model import LogisticRegression
        from threadpoolctl import threadpool_limits

    simpler, restore = simplify(X)
    # Under a strong penalty the scores are tiny, and a rough fit gets their signs wrong. Newton's method is exact.
    model, fitted = LogisticRegression(solver="newton-cg", tol=1e-8, max_iter=200, warm_start=True), {}
    with threadpool_limits(1):  # on matrices this small, threads cost more than they save
        for strength in np.unique(strengths)[::-1]:  # each fit starts from the one before
            # J / λ has the same minimum as J, and the penalty of 1 that every scikit-learn has by default.
            model.fit(simpler, labels, sample_weight=np.full(len(labels), 1 / strength))
            W, b = restore(model.coef_.copy(), model.intercept_.copy())
            fitted[strength] = (np.vstack([0 * W, W]), np.append(0, b)) if len(W) == 1 else (W, b)
    return fitted


@dataclass(frozen=True)
class Committee:
    """Several models voting by the mean of their log-probabilities."""

    members: Sequence[Predictor]

    def probabilities(self, texts: Sequence[str]) -> Matrix:
        """Class probabilities for each text."""
        return softmax(np.mean([np.log(model.probabilities(texts) + 1e-30) for model in self.members], axis=0))
