"""The notebooks as static pages, through nbconvert: `python tools/export_html.py FOLDER`."""

import re
import sys
from pathlib import Path

import nbformat
from nbconvert import HTMLExporter


def export(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    exporter = HTMLExporter(exclude_input_prompt=True, exclude_output_prompt=True)
    for path in sorted(Path(__file__).parents[1].glob("notebooks/*.ipynb")):
        notebook = nbformat.read(path, 4)
        title = notebook.cells[0].source.splitlines()[0].lstrip("# ")
        page, _ = exporter.from_notebook_node(notebook, {"metadata": {"name": title}})
        page = re.sub(r'(href="\d\d_\w+)\.ipynb', r"\1.html", page)
        (folder / f"{path.stem}.html").write_text(page, encoding="utf-8")
    (folder / "index.html").write_bytes((folder / "00_start_here.html").read_bytes())
    print(f"Open {folder / 'index.html'}")


if __name__ == "__main__":
    export(Path(sys.argv[1]))
