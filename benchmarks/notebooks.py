"""Each notebook in a fresh kernel with an empty cache, and then its explorers as that notebook builds them."""

import itertools
import json
import os
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

import ipywidgets as widgets
import nbformat
from nbclient import NotebookClient

import w2vlib as w2v
from w2vlib.explorers import Explorer

from .timing import heading, interleaved, row, seconds, spread

ROOT = Path(__file__).parents[1]
PROBE = f"""
import sys, time
finished = time.time()
sys.path.insert(0, {str(ROOT)!r})
from benchmarks.notebooks import report
report(finished, Out.values())
"""


def moves(control: widgets.Widget) -> list[object]:
    """Some other values for a control, as a hand would give it."""
    if isinstance(control, widgets.IntSlider):
        return [control.min, (control.min + control.max) // 2, control.max]
    if isinstance(control, widgets.Text):
        sentences = ["the music is lovely", "not one of the actors can save this film"]
        return [*sentences] if " " in control.value else ["piano", "song", "guitar"]
    if isinstance(control, widgets.Checkbox):
        return [not control.value]
    return [option[1] if isinstance(option, tuple) else option for option in control.options]


def time_explorer(explorer: Explorer) -> str:
    times = []
    for (name, control), _ in itertools.product(explorer.live.items(), range(3)):
        for value in [*moves(control), control.value]:
            if value != control.value:
                times.append(1000 * seconds(partial(explorer.set, **{name: value})))
                assert explorer.error is None, explorer.error
    text = f"{explorer.name}: {median(times):.0f} ms (slowest {max(times):.0f})"
    if explorer.action:
        text += f", button {median(seconds(explorer.button.click) for _ in range(3)):.1f} s"
    return text


def report(finished: float, outputs: list[object]) -> None:
    print(json.dumps([finished, [time_explorer(each) for each in outputs if isinstance(each, Explorer)]]))


def notebooks() -> None:
    heading("notebook", "s", "explorers: median from control to picture")
    for path in sorted(ROOT.glob("notebooks/*.ipynb")):
        notebook = nbformat.read(path, 4)
        notebook.cells.append(nbformat.v4.new_code_cell(PROBE))
        with tempfile.TemporaryDirectory() as folder:
            start = time.time()
            client = NotebookClient(notebook, resources={"metadata": {"path": folder}}, coalesce_streams=True)
            client.execute(env=os.environ | {"W2VLIB_CACHE": folder})
        finished, explorers = json.loads(notebook.cells[-1].outputs[-1].text)
        row(path.name[:2], f"{finished - start:.0f}", "; ".join(explorers))
    sweep = partial(w2v.sweep, w2v.datasets.rotten_tomatoes(), w2v.datasets.review_vectors())
    row("the default sweep", spread(interleaved({"": sweep})[""]), "")
