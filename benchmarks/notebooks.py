"""Each notebook in a fresh kernel, from an empty cache and then from a warm one."""

import os
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from .timing import heading, row

NOTEBOOKS = sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb"))


def run(path: Path, folder: str, **environment: str) -> tuple[float, float]:
    """Seconds from starting the kernel to the first picture, and to the end."""
    start, ends = time.perf_counter(), []
    client = NotebookClient(nbformat.read(path, 4), resources={"metadata": {"path": folder}})
    client.on_cell_executed = lambda cell, **_: ends.append((time.perf_counter() - start, "<img" in str(cell.outputs)))
    client.execute(env=os.environ | {"W2VLIB_CACHE": folder} | environment)
    return next(end for end, picture in ends if picture), ends[-1][0]


def notebooks() -> None:
    heading("notebook", "first picture, s", "empty cache, s", "warm cache, s")
    for path in NOTEBOOKS:
        with tempfile.TemporaryDirectory() as folder:
            row(path.name[:2], *(f"{seconds:.1f}" for seconds in (*run(path, folder), run(path, folder)[1])))
    with tempfile.TemporaryDirectory() as folder:
        times = run(NOTEBOOKS[0], folder, NUMBA_CACHE_DIR=folder)
        row("00, with nothing compiled yet", *(f"{seconds:.1f}" for seconds in times), "")
