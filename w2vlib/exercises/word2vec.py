"""The exercises of notebooks 01 to 09: their cases, their right answers and the mistakes we can name."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from .. import counts as counting
from .. import gradcheck, losses, sampling, text
from ..arrays import Ids, Matrix, Vector
from ..vectors import unit
from .diagnosis import exercise

h = np.array([1.0, -0.5])
V = np.array([[0.5, 1.0], [-1.0, 0.5], [2.0, 0.0]])
U = np.array([[0.5, 0.0], [1.0, -1.0], [-0.5, 2.0]])
wide_V, wide_U = np.random.default_rng(0).normal(size=(2, 5, 3)).round(1)


@exercise(
    [([2, 0], 3), ([1, 1, 3], 5), ([0], 2)],
    {
        "ids start at 0, so id 2 belongs in column 2, not column 1.": lambda ids, size: np.eye(size)[
            np.subtract(ids, 1)
        ],
        "`X[:, ids] = 1` sets those columns in every row. Row t needs only column ids[t].": (
            lambda ids, size: np.tile(np.isin(range(size), ids), (len(ids), 1))
        ),
        "the width is the size of the vocabulary, not the largest id here.": lambda ids, size: np.eye(max(ids) + 1)[
            ids
        ],
    },
)
def one_hot(ids: list[int], size: int) -> Matrix:
    return np.eye(size)[ids]


def lift(counts: Matrix) -> Matrix:
    return counts * counts.sum() / np.outer(counts.sum(axis=1), counts.sum(axis=0))


@exercise(
    [(np.array([[4.0, 1.0], [1.0, 2.0]]),), (np.array([[3.0, 0.0, 1.0], [1.0, 5.0, 2.0]]),)],
    {
        "this is PMI. The first P of PPMI sets the negative entries to zero.": lambda c: np.log(lift(c)),
        "the logarithm is base 2. This workbook uses the natural one, np.log.": lambda c: ppmi(c) / np.log(2),
        "the total is missing: counts must become probabilities.": lambda c: np.log(lift(c) / c.sum()).clip(0),
        "the logarithm is missing.": lift,
    },
)
def ppmi(counts: Matrix) -> Matrix:
    return counting.ppmi(csr_array(counts)).toarray()


def pairs_at(ids: list[int], places: Callable[[int], Any]) -> list[tuple[int, int]]:
    return [(c, ids[j]) for t, c in enumerate(ids) for j in places(t) if j < len(ids)]


@exercise(
    [([7, 8, 9], 1), ([5, 6, 5, 7, 8], 2), ([4], 2)],
    {
        "the centre word is among its own context. Skip its position.": (
            lambda ids, m: pairs_at(ids, lambda t: range(max(0, t - m), t + m + 1))
        ),
        "the window stops one short on the right: range(a, b) leaves out b.": (
            lambda ids, m: pairs_at(ids, lambda t: set(range(max(0, t - m), t + m)) - {t})
        ),
        "a negative index wraps around to the end of the sentence. Start at max(0, t - m).": (
            lambda ids, m: pairs_at(ids, lambda t: set(range(t - m, t + m + 1)) - {t})
        ),
        "you skip the centre by word, not by position. A word can be in its own window if it occurs twice.": (
            lambda ids, m: [(c, o) for c, o in pairs(ids, m) if c != o]
        ),
        "a pair that occurs twice must be listed twice.": lambda ids, m: set(pairs(ids, m)),
    },
    any_order=True,
)
def pairs(ids: list[int], m: int) -> list[tuple[int, int]]:
    return text.pairs(ids, m)


@exercise(
    [(h, U, 1), (wide_V[0], wide_U, 4)],
    {
        "y is never subtracted. The error is ŷ − y.": (
            lambda h, U, o: (U.T @ losses.softmax(U @ h), np.outer(losses.softmax(U @ h), h))
        ),
        "the softmax is missing: ŷ is softmax(U @ h), not the scores.": (
            lambda h, U, o: (U.T @ (error := U @ h - np.eye(len(U))[o]), np.outer(error, h))
        ),
    },
    parts=("grad_h", "grad_U"),
)
def softmax_gradients(h: Vector, U: Matrix, o: int) -> tuple[Vector, Matrix]:
    return losses.softmax_loss(h, U, [o])[1:]


@exercise(
    [(np.array([1.0, 2.0, 3.0]),), (np.array([1000.0, 1001.0]),), (np.array([-1000.0, -1001.0, -2000.0]),)],
    {
        "an overflowing softmax: exp(1000) is inf. Subtract the largest score first.": lambda s: (
            np.exp(s) / np.exp(s).sum()
        ),
        "an overflowing softmax: subtract the largest score, not the smallest.": (
            lambda s: np.exp(s - s.min()) / np.exp(s - s.min()).sum()
        ),
        "it does not sum to one. Divide by the sum.": lambda s: np.exp(s - s.max()),
    },
)
def softmax(scores: Vector) -> Vector:
    return losses.softmax(scores)


def cubes(x: Vector) -> float:
    """lambda x: (x**3).sum()"""
    return float((x**3).sum())


@exercise(
    [(cubes, np.array([1.0, 2.0]), 0.1), (cubes, np.array([-1.0, 0.5, 3.0]), 0.01)],
    {
        "the two points are 2ε apart, so divide by 2ε.": lambda f, x, e: 2 * numerical_gradient(f, x, e),
        "this is a forward difference. Step both ways.": lambda f, x, e: [
            (f(x + d) - f(x)) / e for d in e * np.eye(len(x))
        ],
        "every entry moves at once. Nudge one at a time.": lambda f, x, e: np.full(
            len(x), (f(x + e) - f(x - e)) / (2 * e)
        ),
    },
)
def numerical_gradient(f: Callable[[Vector], float], x: Vector, epsilon: float) -> Vector:
    return gradcheck.numerical_gradient(f, x, epsilon)


@exercise(
    [(V, U, [0, 2], 1), (wide_V, wide_U, [1, 3, 1], 0)],
    {
        "a missing 1/n: each of the n context words is only 1/n of the mean.": (
            lambda V, U, context, c: len(context) * cbow_gradient(V, U, context, c)
        ),
        "a repeated context word is counted once. `grad_V[context] += g` drops repeats; np.add.at does not.": (
            lambda V, U, context, c: (
                cbow_gradient(V, U, context, c) / np.bincount(context, minlength=len(V)).clip(1)[:, None]
            )
        ),
        "a missing 1/n: h is the mean of the context's rows, not their sum.": (
            lambda V, U, context, c: len(context) * cbow_gradient(len(context) * V, U, context, c)
        ),
    },
)
def cbow_gradient(V: Matrix, U: Matrix, context: list[int], c: int) -> Matrix:
    return losses.window_loss(V, context, lambda h: losses.softmax_loss(h, U, [c]))[1]


@exercise(
    [(np.array([16, 1]), 0.75), (np.array([100, 30, 5, 1]), 0.5)],
    {
        "it does not sum to one. Divide by the sum after taking the power.": lambda c, p: (c / c.sum()) ** p,
        "it does not sum to one. Divide by the sum of the powered counts.": lambda c, p: c**p / c.sum(),
        "these are weights, not yet probabilities. Divide by their sum.": lambda c, p: c**p,
        "the power is never used.": lambda c, p: c / c.sum(),
        "the power is fixed at 0.75. Use the argument.": lambda c, p: noise_distribution(c, 0.75),
    },
)
def noise_distribution(counts: Ids, power: float) -> Vector:
    return sampling.noise_distribution(counts, power)


@exercise(
    [(h, U, 1, [0, 2]), (h, U, 1, [2, 2]), (wide_V[0], wide_U, 3, [0, 3, 4])],
    {
        "a dropped repeated negative. `grad_U[rows] += g` and `=` count a repeated row once; np.add.at does not.": (
            lambda h, U, o, negatives: (
                negative_gradients(h, U, o, negatives)[0],
                negative_gradients(h, U, *((o, sorted(set(negatives))) if o not in negatives else ([], negatives)))[1],
            )
        ),
        "a dropped repeated negative. `grad_U[negatives] += g` counts a repeated row once; np.add.at does not.": (
            lambda h, U, o, negatives: (
                negative_gradients(h, U, o, negatives)[0],
                negative_gradients(h, U, o, sorted(set(negatives)))[1],
            )
        ),
        "a dropped repeated negative: a word drawn twice counts twice.": (
            lambda h, U, o, negatives: negative_gradients(h, U, o, sorted(set(negatives)))
        ),
        "the negatives are left out.": lambda h, U, o, negatives: negative_gradients(h, U, o, []),
        "the true word's error is σ − 1, since its label is 1.": (
            lambda h, U, o, negatives: losses.negative_sampling_loss(h, U, [], [o, *negatives])[1:]
        ),
    },
    parts=("grad_h", "grad_U"),
)
def negative_gradients(h: Vector, U: Matrix, o: int, negatives: list[int]) -> tuple[Vector, Matrix]:
    return losses.negative_sampling_loss(h, U, o, negatives)[1:]


@exercise(
    [
        (h, U, np.array([0, 1]), np.array([1, 0])),
        (wide_V[0], wide_U, np.array([0, 2, 3]), np.array([0, 0, 1])),
    ],
    {
        "the branches are swapped: bit 1 has probability σ(score), and bit 0 has σ(−score).": (
            lambda h, U, nodes, bits: path_probability(h, U, nodes, 1 - bits)
        ),
        "the bits are ignored: a 0 branch has probability σ(−score).": (
            lambda h, U, nodes, bits: losses.sigmoid(U[nodes] @ h).prod()
        ),
        "the turns are added. Probabilities along a path multiply.": (
            lambda h, U, nodes, bits: losses.sigmoid((2 * bits - 1) * (U[nodes] @ h)).sum()
        ),
    },
)
def path_probability(h: Vector, U: Matrix, nodes: Ids, bits: Ids) -> float:
    return float(np.exp(-losses.sigmoid_loss(h, U, nodes, bits)[0]))


@exercise(
    [(V, U, 1, h, V[::-1].copy(), 0.1), (wide_V, wide_U, 4, wide_U[0].copy(), wide_V.copy(), 0.5)],
    {
        "a flipped sign. The gradient points uphill, so subtract it.": (
            lambda V, U, c, g, G, rate: sgd_step(V, U, c, g, G, -rate)
        ),
        "the learning rate is never used.": lambda V, U, c, g, G, _: sgd_step(V, U, c, g, G, 1),
        "every row of V moves. Only the centre word's row has a gradient.": (
            lambda V, U, c, grad_h, grad_U, rate: (V - rate * grad_h, U - rate * grad_U)
        ),
    },
    parts=("the new V", "the new U"),
)
def sgd_step(V: Matrix, U: Matrix, c: int, grad_h: Vector, grad_U: Matrix, rate: float) -> tuple[Matrix, Matrix]:
    new_V = V.copy()
    new_V[c] -= rate * grad_h
    return new_V, U - rate * grad_U


def best(scores: Vector, w: int, topn: int) -> list[int]:
    return [int(i) for i in np.argsort(-scores) if i != w][:topn]


@exercise(
    [(np.array([[1.0, 0.0], [0.2, 0.02], [5.0, 5.0], [0.7, -0.4], [-1.0, 0.1]]), 0, 2), (wide_V, 2, 3)],
    {
        "these are dot products, which favour long vectors. Divide by the lengths.": lambda V, w, n: best(
            V @ V[w], w, n
        ),
        "the word is its own nearest neighbour. Leave it out.": lambda V, w, n: best(unit(V) @ V[w], -1, n),
        "np.argsort puts the smallest first, so these are the farthest words.": lambda V, w, n: best(
            -unit(V) @ V[w], w, n
        ),
        "these are nearest by distance, not by cosine.": lambda V, w, n: best(-np.linalg.norm(V - V[w], axis=1), w, n),
    },
)
def nearest(V: Matrix, w: int, topn: int) -> list[int]:
    return best(unit(V) @ V[w], w, topn)
