"""Explorers of the model's arithmetic, on examples small enough to follow every number."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from .. import plots
from ..maths.gradcheck import numerical_gradient, relative_error
from ..maths.huffman import huffman_tree
from ..maths.losses import sigmoid, sigmoid_error, softmax, softmax_error, softmax_loss
from ..plots import Block
from ..plots.diagrams import PLANE
from ..sgd import step
from ..support import Matrix, Vector, require_choice
from ..text.corpus import Corpus
from ..text.tokens import pairs
from ..training.word2vec import Model
from .controls import Unseen, menu, slider, stops
from .explorer import Explorer, Target, View, go_there


def workings(V: Matrix, U: Matrix, c: int, o: int, words: Sequence[str]) -> dict[str, str]:
    """How each number of the network was made, by its block, row and column."""
    h, z, y_hat, tips = V[c], U @ V[c], softmax(U @ V[c]), {}
    total = " + ".join(f"{e:.2f}" for e in np.exp(z))
    for i, value in enumerate(h):
        tips[f"1 {i} 0"] = f"h is a copy of the row of V for '{words[c]}', whose entry {i} is {value:.2f}"
    for w, word in enumerate(words):
        for i in range(len(h)):
            tips[f"0 {w} {i}"] = f"Entry {i} of v({word}): a weight, which began at random and is learned"
            tips[f"2 {w} {i}"] = f"Entry {i} of u({word}): a weight, which began at random and is learned"
        products = " + ".join(f"({a:.2f} × {b:.2f})" for a, b in zip(U[w], h))
        tips[f"3 {w} 0"] = f"u({word}) · h = {products} = {z[w]:.2f}"
        tips[f"4 {w} 0"] = (
            f"ŷ({word}) = exp({z[w]:.2f}) / (sum of all) = {np.exp(z[w]):.2f} / ({total}) = {y_hat[w]:.2f}"
        )
        tips[f"5 {w} 0"] = f"y is 1 for the true outside word, '{words[o]}', and 0 for the others"
        tips[f"6 {w} 0"] = f"error = ŷ({word}) − y({word}) = {y_hat[w]:.2f} − {int(w == o)} = {y_hat[w] - (w == o):.2f}"
    return {at: tip.replace("-", "−") for at, tip in tips.items()}


def network(sentence: str = "i believe i can fly", m: int = 1) -> Explorer:
    """Every number in a tiny skip-gram network. Point at one to see the sum that made it."""
    corpus = Corpus.from_texts([sentence], min_count=1)
    words, one_hot = corpus.vocabulary.words, np.eye(len(corpus.vocabulary), dtype=int)
    centres, outsides = np.array(pairs(corpus.ids.tolist(), m)).T
    V, U = np.random.default_rng(1).uniform(-1, 1, (2, len(words), 3))
    history = []
    for _ in range(101):
        history.append((V.copy(), U.copy()))
        step(V, U, centres, np.arange(len(words)), one_hot[outsides], 0.1, link=softmax_error)

    def show(centre: str, outside: str, steps: int) -> View:
        (V, U), c, o = history[steps], words.index(centre), words.index(outside)
        y_hat = softmax(U @ V[c])
        blocks = [
            Block("V", V, rows=words, picked=c),
            Block("h", V[c], "→"),
            Block("U", U, "→", picked=o, colour=plots.OUTSIDE),
            Block("scores\nU h", U @ V[c], "→"),
            Block("ŷ\nsoftmax", y_hat, "→", picked=o, colour=plots.OUTSIDE),
            Block("y", one_hot[o], "−"),
            Block("error", y_hat - one_hot[o], "="),
        ]
        title = f"P({outside} | {centre}) = {y_hat[o]:.2f}, so J = {-np.log(y_hat[o]):.2f}"
        caption = f"Step {steps} of training on '{sentence}', with m = {m}."
        targets = {f"cell {at}": Target(tip) for at, tip in workings(V, U, c, o, words).items()}
        targets |= go_there("row 0", words, "centre")
        hint = "Point at a number to see where it came from."
        return View(plots.matrices(blocks, title), caption, {"y_hat": y_hat}, targets, hint=hint)

    return Explorer(
        "network", show, "steps", centre=menu("centre", words, words[2]), outside=menu("outside", words, words[3]),
        steps=slider("steps", 0, 0, 100),
    )  # fmt: skip


def sgd_steps(objective: str = "softmax") -> Explorer:
    """SGD on the one pair (can, fly), in two dimensions. Drag any of the vectors."""
    require_choice("objective", objective, ("softmax", "negative"))
    words = ["fly", "i", "believe", "can"]
    predict: Callable[[Matrix], Matrix]
    if objective == "softmax":
        link, predict, question, axis = softmax_error, softmax, "One choice", "ŷ, which sums to 1"
    else:
        link, predict, question, axis = sigmoid_error, sigmoid, "Yes or no, each", "σ(u · v)"

    def show(steps: int, rate: float, start: list[list[float]], k: int = 3) -> View:
        V, U = np.array(start[:1]), np.array(start[1:])
        rows, labels = np.arange(1 + k), np.eye(1 + k)[0]
        for _ in range(steps):
            step(V, U, np.array([0]), rows, labels, rate, link=link)
        loss, error = link(U[rows] @ V[0], labels)
        title = f"Step {steps}: J = {loss:.2f}"
        chart = plots.arrows(V[0], U, np.pad(error, (0, 3 - k)), words, "can", title)
        answers = plots.bars(dict(zip(words, predict(U @ V[0]))), question, axis, most=1, highlight="fly")
        dot, distance = U[0] @ V[0], np.linalg.norm(U[0] - V[0])
        now = np.vstack([V, U])
        at_v, at_u = (f"({x:.2f}, {y:.2f})" for x, y in now[:2])
        caption = f"For the true pair, v = {at_v} and u = {at_u}, so u · v = {dot:.2f}"
        caption += f" and the distance from u to v is {distance:.2f}."

        def moved(point: int, place: Vector) -> dict[str, Any]:
            """Start again from the picture as it stands, with one point in a new place."""
            points, room = now.copy(), PLANE * max(1, (abs(now) / PLANE).max())
            points[point] = place.clip(-room, room).round(2)
            return {"start": points.tolist(), "steps": 0}

        names = ["v(can)", *(f"u({word})" for word in words)]
        targets = {f"point {n}": Target(f"Drag {name}", drag=partial(moved, n)) for n, name in enumerate(names)}
        facts = {"loss": loss, "dot": dot, "scores": U @ V[0]}
        return View(chart | answers, caption.replace("-", "−"), facts, targets, hint="Drag any dot.")

    controls = {"steps": slider("steps", 0, 0, 40), "rate": stops("rate η", 0.2, [0.05, 0.1, 0.2, 0.5, 1])}
    if objective != "softmax":
        controls["k"] = slider("negatives k", 2, 0, 3)
    start = Unseen(value=[[0.7, -0.5], [0.3, 1.0], [1.3, 0.1], [-0.9, 0.6], [0.6, -1.2]])
    return Explorer("SGD steps", show, "steps", start=start, **controls)


def gradient_check() -> Explorer:
    """Plant a bug in a gradient, and see the check find it."""
    rng = np.random.default_rng(0)
    h, U, targets = rng.normal(size=3), rng.normal(size=(5, 3)), [1, 3, 3]
    y_hat, counts = softmax(U @ h), np.bincount(targets, minlength=5)
    errors = {
        "no bug": 3 * y_hat - counts,
        "flipped sign": counts - 3 * y_hat,
        "forgot to subtract y": 3 * y_hat,
        "repeated word counted once": 3 * y_hat - (counts > 0),
        "forgot the factor n": y_hat - counts,
    }
    sizes = [10.0**power for power in range(-13, 1)]
    measured = cache(lambda size: numerical_gradient(lambda U: softmax_loss(h, U, targets)[0], U, size))

    def show(bug: str, size: float) -> View:
        gradient = np.outer(errors[bug], h)
        curve = [relative_error(gradient, measured(size)) for size in sizes]
        error, gaps = curve[sizes.index(size)], abs(gradient - measured(size))
        title = f"Relative error {error:.0e}: {'pass' if error < 1e-6 else 'fail'}"
        left = plots.lines(
            sizes, {"error": curve}, title, "step ε", "relative error", "xy", size, ("tolerance", 1e-6), (1e-12, 5)
        )
        rows = [f"word {w} (×{n})" if n else f"word {w}" for w, n in enumerate(counts)]
        right = plots.heat_map(gaps, rows, "012", "Gap in each entry of ∂J/∂U", "column", form=".3f", most=1)
        return View(left | right, "The window's outside words are 1, 3 and 3.", {"error": error, "gaps": gaps})

    return Explorer("gradient check", show, bug=menu("planted bug", errors), size=stops("step ε", sizes[8], sizes))


def tree(model: Model) -> Explorer:
    """The paths of a hierarchical `model` of a dozen words at most. Click a leaf to see its path."""
    words, huffman = model.vocabulary.words, huffman_tree(model.vocabulary.counts)

    def turns(c: int, o: int) -> Matrix:
        nodes, bits = huffman.path(o)
        scores = model.U[nodes] @ model.V[c]
        return sigmoid(np.where(bits, scores, -scores))

    def show(centre: str, word: str) -> View:
        c, o = words.index(centre), words.index(word)
        chances = {name: float(turns(c, w).prod()) for w, name in enumerate(words)}
        path, title = turns(c, o), f"P({word} | {centre}) = {chances[word]:.2f}"
        chart = plots.huffman(huffman, words, title, o, path.tolist())
        chart |= plots.bars(chances, f"They sum to {sum(chances.values()):.3f}", f"P(word | {centre})", highlight=word)
        caption = " × ".join(f"{turn:.2f}" for turn in path) + f" = {chances[word]:.2f}"
        targets, hint = go_there("leaf", words) | go_there("bar", words), "Click a leaf to see its path."
        return View(chart, caption + ".", {"chances": chances, "turns": path}, targets, hint=hint)

    return Explorer("Huffman tree", show, centre=menu("centre", words, words[1]), word=menu("outside", words, words[3]))
