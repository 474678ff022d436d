"""Each exercise as the notebooks print it: the blank, the solution, a rewrite, and edits that break it."""

import re
import runpy
from pathlib import Path

import nbformat
import numpy as np
import pytest

import w2vlib as w2v
from w2vlib import exercises
from w2vlib.exercises import check

BLANKS, SOLUTIONS = {}, {}
for path in sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb")):
    for cell in nbformat.read(path, 4).cells:
        tags = cell.metadata.get("tags", [])
        if "exercise" in tags:
            BLANKS[re.search(r"def my_(\w+)", cell.source)[1]] = cell.source.split("\ncheck(")[0]
        if "solution" in tags:
            code = re.search(r"```python\n(.*?)```", cell.source, re.DOTALL)[1]
            SOLUTIONS[re.search(r"def my_(\w+)", code)[1]] = code

# Another way to write each answer, as one expression.
REWRITES = {
    "one_hot": "[[int(w == column) for column in range(size)] for w in ids]",
    "ppmi": "np.log(counts * counts.sum() / counts.sum(1)[:, None] / counts.sum(0)).clip(min=0)",
    "pairs": "([a, b] for j, b in enumerate(ids) for t, a in enumerate(ids) if 0 < abs(t - j) <= m)",
    "softmax_gradients": "[(p := w2v.softmax(U @ h)) @ U - U[o], (p - (np.arange(len(U)) == o))[:, None] * h]",
    "softmax": "np.exp(scores - np.logaddexp.reduce(scores))",
    "numerical_gradient": "[(f(d) - f(2 * x - d)) / epsilon / 2 for d in x + np.diag([epsilon] * len(x))]",
    "cbow_gradient": "np.outer(a := np.eye(len(V))[context].mean(0), w2v.softmax(U @ (a @ V)) @ U - U[c])",
    "noise_distribution": "w2v.softmax(power * np.log(counts))",
    "negative_gradients": "(e := np.bincount([o, *negatives], minlength=len(U)) * w2v.sigmoid(U @ h)"
    " - np.eye(len(U))[o]) @ U, np.outer(e, h)",
    "path_probability": "np.prod(1 / (1 + np.exp((1 - 2 * bits) * (U[nodes] @ h))))",
    "sgd_step": "V - rate * np.outer(np.eye(len(V))[c], grad_h), U + -rate * grad_U",
    "nearest": "sorted(set(range(len(V))) - {w}, key=lambda i: -V[i] @ V[w] / np.linalg.norm(V[i]))[:topn]",
    "mean_vector": "sum((V[w] / len(ids) for w in ids), 0 * V[0])",
    "choose_strength": "max(zip(dev, strengths, test))[1:]",
    "confusion": "np.eye(classes)[labels].T @ np.eye(classes)[predictions]",
    "final_state": "np.tanh(A.T @ X[-1] + B.T @ my_final_state(X[:-1], A, B)) if len(X) else np.zeros(len(B))",
}

# (exercise, text in the printed solution, what a learner might write instead, the diagnosis)
SLIPS = [
    ("one_hot", "return X", "return X.T", "a transpose"),
    ("one_hot", "X[t, w]", "X[t, w - 1]", "ids start at 0"),
    ("one_hot", "X[t, w]", "X[:, w]", "in every row"),
    ("ppmi", "np.maximum(P / chance, 1)", "P / chance", "this is PMI"),
    ("ppmi", "np.log", "np.log2", "base 2"),
    ("ppmi", "counts / counts.sum()", "counts", "the total is missing"),
    ("pairs", "if j != t", "if True", "among its own context"),
    ("pairs", "t + m + 1", "t + m", "one short"),
    ("pairs", "max(0, t - m)", "t - m", "wraps around"),
    ("pairs", "j != t", "ids[j] != ids[t]", "by word, not by position"),
    ("softmax_gradients", "return", "error = -error; return", "a flipped sign in grad_h"),
    ("softmax_gradients", "outer(error, h)", "outer(h, error)", "a transpose"),
    ("softmax_gradients", "U.T @ error", "U @ error", "a transpose"),
    ("softmax_gradients", " - np.eye(len(U))[o]", "", "never subtracted"),
    ("softmax", " - scores.max()", "", "overflowing softmax"),
    ("softmax", "shifted = ", "scores -= scores.max(); shifted = ", "changed its input scores"),
    ("numerical_gradient", "(2 * epsilon)", "epsilon", "2ε apart"),
    ("numerical_gradient", "f(x - nudge)) / (2 * epsilon)", "f(x)) / epsilon", "forward difference"),
    ("cbow_gradient", " / len(context)", "", "missing 1/n"),
    ("cbow_gradient", "[o] +=", "[o] =", "counted once"),
    ("noise_distribution", "weights.sum()", "counts.sum()", "sum to one"),
    ("noise_distribution", "counts**power", "counts", "never used"),
    ("negative_gradients", "grad_U[w] +=", "grad_U[w] =", "dropped repeated negative"),
    ("negative_gradients", "in negatives", "in set(negatives)", "dropped repeated negative"),
    ("negative_gradients", "w2v.sigmoid(U[w] @ h) - y", "y - w2v.sigmoid(U[w] @ h)", "flipped sign"),
    ("path_probability", "bit == 1", "bit == 0", "swapped"),
    ("path_probability", " if bit == 1 else 1 - right", "", "bits are ignored"),
    ("sgd_step", "new_V = V.copy()", "new_V, rate = V.copy(), -rate", "flipped sign"),
    ("sgd_step", "V.copy()", "V", "changed its input V"),
    ("sgd_step", "new_V[c]", "new_V", "every row"),
    ("nearest", "-(units @ units[w])", "-(V @ V[w])", "dot products"),
    ("nearest", "[order != w]", "", "its own nearest"),
    ("nearest", "-(units @ units[w])", "units @ units[w]", "farthest"),
    ("mean_vector", ".mean(", ".sum(", "missing 1/n"),
    ("mean_vector", "len(ids) == 0", "False", "NaN"),
    ("choose_strength", "argmax(dev)", "argmax(test)", "λ chosen on test"),
    ("choose_strength", "test[best]", "dev[best]", "report the dev"),
    ("confusion", "(labels, predictions), 1", "(predictions, labels), 1", "a transpose"),
    (
        "confusion",
        "np.add.at(table, (labels, predictions), 1)",
        "table[labels, predictions] += 1",
        "counted once",
    ),
    ("final_state", " + s @ B", "", "only the last word"),
    ("final_state", "s @ B", "B @ s", "a transpose"),
]


@pytest.fixture(autouse=True)
def in_a_students_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def verdict(name, code):
    """As if `code` were typed in a cell, after the notebook's imports."""
    path = Path(f"cell{abs(hash(code))}.py")
    path.write_text(code, encoding="utf-8")
    return check(runpy.run_path(str(path), {"np": np, "w2v": w2v})[f"my_{name}"])


def with_body(name, body):
    return f"{SOLUTIONS[name].splitlines()[0]}\n    {body}\n"


def test_the_notebooks_and_the_library_have_the_same_exercises():
    assert set(BLANKS) == set(SOLUTIONS) == set(REWRITES) == set(exercises.EXERCISES)
    assert all(sum(slip[0] == name for slip in SLIPS) >= 2 for name in BLANKS)


@pytest.mark.parametrize("name", SOLUTIONS)
def test_blank_right_and_broken(name):
    assert verdict(name, BLANKS[name]).status == "unattempted"
    for code in (SOLUTIONS[name], with_body(name, f"return {REWRITES[name]}")):
        assert verdict(name, code).status == "right"
        assert "cannot use it" not in verdict(name, code).message
    raised = verdict(name, with_body(name, "return 1 / 0"))
    assert raised.status == "wrong" and "ZeroDivisionError" in raised.message and "return 1 / 0" in raised.message
    assert re.search(
        "shape should be|Return 2 things", verdict(name, with_body(name, "return np.ones((7, 9))")).message
    )
    assert verdict(name, with_body(name, "return 'text'")).status == "wrong"


@pytest.mark.parametrize(("name", "right", "wrong", "diagnosis"), SLIPS)
def test_diagnosis(name, right, wrong, diagnosis):
    assert right in SOLUTIONS[name]
    result = verdict(name, SOLUTIONS[name].replace(right, wrong))
    assert result.status == "wrong" and "With this input" in result.message
    assert diagnosis in result.message.partition("Likely mistake:")[2]


def test_the_vectorised_dropped_negative_is_recognised():
    body = """rows = [o, *negatives]; grad_U = 0 * U
    error = w2v.sigmoid(U[rows] @ h) - np.eye(len(rows))[0]
    grad_U[rows] += np.outer(error, h)
    return error @ U[rows], grad_U"""
    assert "dropped repeated negative" in verdict("negative_gradients", with_body("negative_gradients", body)).message


def test_an_unknown_mistake_gets_values_and_no_guess():
    message = verdict("softmax", with_body("softmax", "return scores * 0 + 0.3")).message
    assert "expected = [0.09" in message and "yours = [0.3" in message and "Likely" not in message


def test_passing_functions_reach_notebook_08(capsys):
    exercises.my_functions()
    assert "yours" not in capsys.readouterr().out
    helped = "from w2vlib import softmax\nONE = 1\ndef helper(x):\n    return softmax(ONE * x)\n"
    verdict(
        "noise_distribution",
        helped + with_body("noise_distribution", "return helper(power * np.log(counts))"),
    )
    verdict("noise_distribution", with_body("noise_distribution", "return counts"))  # a later slip loses nothing
    for name in ("pairs", "negative_gradients", "sgd_step"):
        verdict(name, SOLUTIONS[name])
    assert all(function.__name__ == f"my_{name}" for name, function in vars(exercises.my_functions()).items())
    Path("my_answers/pairs.py").write_text("def broken(")
    assert exercises.my_functions().pairs([1, 2], 1) == [(1, 2), (2, 1)]
    assert "does not run alone" in capsys.readouterr().out
