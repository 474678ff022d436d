"""Carry a learner's passing functions from their own notebooks to notebook 08, as plain source files."""

import inspect
import textwrap
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace

from ..files import writing
from .diagnosis import EXERCISES, Function

FOLDER = Path("my_answers")  # beside the notebooks
NEEDED_FOR_TRAINING = {
    "pairs": "03",
    "noise_distribution": "06",
    "negative_gradients": "06",
    "sgd_step": "08",
}


def global_names(code: CodeType) -> list[str]:
    inner = (global_names(constant) for constant in code.co_consts if isinstance(constant, CodeType))
    return [*code.co_names, *(name for names in inner for name in names)]


def standalone_source(function: Function, done: set[str]) -> str:
    """The function's source, after whatever imports, helpers and constants it takes from its notebook."""
    done.add(function.__name__)
    lines = []
    for name in global_names(function.__code__):
        if name in done or name not in function.__globals__:
            continue
        done.add(name)
        value = function.__globals__[name]
        if isinstance(value, ModuleType):
            lines.append(f"import {value.__name__} as {name}")
        elif inspect.isfunction(value) and value.__globals__ is function.__globals__:
            lines.append(standalone_source(value, done))
        elif callable(value) and hasattr(value, "__name__"):
            lines.append(f"from {getattr(value, '__module__', 'numpy')} import {value.__name__} as {name}")
        elif type(value) in (int, float, str):
            lines.append(f"{name} = {value!r}")
    return "\n".join([*lines, textwrap.dedent(inspect.getsource(function))])


def revive(name: str, source: str) -> Function:
    """The function that `source` defines, if it passes its check."""
    namespace: dict[str, Function] = {}
    try:
        exec(source, namespace)
        function = namespace[f"my_{name}"]
    except Exception as error:
        raise ValueError(f"it does not run alone ({type(error).__name__}: {error}).") from None
    if EXERCISES[name].fault(function):
        raise ValueError("it does not pass its check alone. Does it use a variable from elsewhere in the notebook?")
    return function


def save(name: str, function: Function) -> None:
    source = standalone_source(function, set())
    revive(name, source)
    FOLDER.mkdir(exist_ok=True)
    with writing(FOLDER / f"{name}.py") as file:
        file.write(source.encode())


def my_functions() -> SimpleNamespace:
    """The four pieces of word2vec: yours where they pass, the library's where not. Prints which is which."""
    functions = {}
    for name, notebook in NEEDED_FOR_TRAINING.items():
        path = FOLDER / f"{name}.py"
        try:
            functions[name], whose = revive(name, path.read_text(encoding="utf-8")), "yours"
        except (OSError, ValueError) as error:
            why = f"not {path}, as {error}" if path.exists() else f"until you solve it in notebook {notebook}"
            functions[name], whose = EXERCISES[name].solution, f"the library's, {why}"
        print(f"{name}: {whose}")
    return SimpleNamespace(**functions)
