"""Run a learner's function beside the right one, and beside the usual wrong ones."""

import copy
import inspect
import traceback
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

Function = Callable[..., Any]
Case = tuple[Any, ...]


@dataclass(frozen=True)
class Exercise:
    solution: Function
    cases: Sequence[Case]  # the smallest first, since the first failure is the one shown
    mistakes: Mapping[str, Function]  # what to say, and a function that makes that mistake
    parts: tuple[str, ...] = ()  # names for the results, if there are several
    any_order: bool = False

    def attempt(self, function: Function, case: Case) -> tuple[Any, Case]:
        """The result or the exception, and the arguments as the function left them."""
        arguments = copy.deepcopy(case)
        try:
            with warnings.catch_warnings(action="ignore"):
                result = function(*arguments)
                if self.any_order and result is not None and result is not ...:
                    result = sorted(map(tuple, result))
                return result, arguments
        except Exception as error:
            return error, arguments

    def results(self, function: Function) -> list[Any]:
        return [self.attempt(function, case)[0] for case in self.cases]

    def is_blank(self, function: Function) -> bool:
        return all(r is None or r is ... or isinstance(r, NotImplementedError) for r in self.results(function))

    def fault(self, function: Function) -> str | None:
        """What is wrong with `function`, in words for the learner, or None if it is right."""
        names = list(inspect.signature(self.solution).parameters)
        for case in self.cases:
            expected, (actual, after) = self.attempt(self.solution, case)[0], self.attempt(function, case)
            changed = [(name, now) for name, was, now in zip(names, case, after) if not same(was, now)]
            if isinstance(actual, Exception) or not same(expected, actual):
                report = self.difference(expected, actual, function)
            elif changed:
                report = [
                    show(f"afterwards, {changed[0][0]}", changed[0][1]),
                    f"Likely mistake: the result is right, but your function changed its input {changed[0][0]}. "
                    "Operators such as -= work in place, and `a = b` makes no copy. Use .copy().",
                ]
            else:
                continue
            return "\n".join(["With this input:", *map(show, names, case), *report])
        return None

    def difference(self, expected: Any, actual: Any, function: Function) -> list[str]:
        yours = self.results(function)
        known = [why for why, wrong in self.mistakes.items() if all(map(same, self.results(wrong), yours))]
        name = "the result"
        if isinstance(actual, Exception):
            line = traceback.extract_tb(actual.__traceback__)[1:2]
            report = [show("expected", expected), f"Your function raised {type(actual).__name__}: {actual}"]
            report += [f"    on the line: {line[0].line}"] if line and line[0].line else []
            known += ["a transpose. Write down the shape on each side of the @."] * ("matmul" in str(actual))
        elif self.parts and not (isinstance(actual, tuple | list) and len(actual) == len(self.parts)):
            report = [show("yours", actual), f"Return {len(self.parts)} things: {', '.join(self.parts)}."]
        else:
            if self.parts:
                name, expected, actual = next(p for p in zip(self.parts, expected, actual) if not same(*p[1:]))
            report = [f"{name} should be:", show("expected", expected), show("yours", actual)]
            want, got = as_array(expected), as_array(actual)
            if got is None:
                report.append(f"{name} should hold numbers only. Is a `return` or a `...` left to fill in?")
            elif want is not None:
                if want.shape != got.shape:
                    report.append(f"The shape should be {want.shape}, and yours is {got.shape}.")
                known += [f"a flipped sign in {name}."] * same(want, -got)
                known += [f"a transpose: the rows and columns of {name} are swapped."] * same(want, got.T)
        return report + [f"Likely mistake: {why}" for why in known[:1]]


def as_array(value: Any) -> Any:
    try:
        return None if value is None else np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        return None


def same(a: Any, b: Any) -> bool:
    if isinstance(a, Exception) or isinstance(b, Exception):
        return type(a) is type(b)
    if callable(a):
        return a is b
    x, y = as_array(a), as_array(b)
    if x is not None and y is not None:
        return x.shape == y.shape and np.allclose(x, y, rtol=1e-5, atol=1e-7, equal_nan=True)
    sequences = isinstance(a, tuple | list) and isinstance(b, tuple | list)
    return sequences and len(a) == len(b) and all(map(same, a, b))


def show(name: str, value: Any) -> str:
    with np.printoptions(precision=4, suppress=True, threshold=100, legacy="1.25"):
        text = value.__doc__ if callable(value) else f"{value:.6g}" if isinstance(value, float) else str(value)
    return f"    {name} = " + str(text)[:800].replace("\n", "\n" + " " * (len(name) + 7))


EXERCISES: dict[str, Exercise] = {}


def exercise(cases: Sequence[Case], mistakes: Mapping[str, Function], **more: Any) -> Callable[[Function], Function]:
    """Register the decorated function as the right answer to the exercise of its name."""

    def register(solution: Function) -> Function:
        EXERCISES[solution.__name__] = Exercise(solution, cases, mistakes, **more)
        return solution

    return register
