"""Choose the book's pages, and fit them for a reader who has no kernel."""

import base64
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import nbformat
from nbformat import NotebookNode

# Sphinx sees these files and no others, so no link can draw a homework solution into the site.
PUBLISHED = "notebooks/*.ipynb", "docs/*.md", "docs/*.png", "data/README.md", "README.md", "CHANGELOG.md", "LICENSE"
NOTE = """```{container} reading-note
These are the notebook's stored results. To run its cells and move its controls, [open the workbook](../README.md).
```"""
STILL_START = '<div class="w2v-still'
STILL = "A still picture of an explorer. Its controls work in the notebook."
ORDINARY_WIDTH = 6.5 * 72  # in points


def gather(project: Path, source: Path) -> None:
    """Copy the pages into `source`, each at the same path as in the project."""
    files = {path.resolve() for pattern in PUBLISHED for path in project.glob(pattern)}
    for path in sorted(files):
        copy = source / path.relative_to(project.resolve())
        copy.parent.mkdir(parents=True, exist_ok=True)
        if path.suffix == ".ipynb":
            nbformat.write(chapter(path, files), copy)
        elif path.suffix == ".md":
            copy.write_text(unlink_others(path.read_text(encoding="utf-8"), path, files), encoding="utf-8")
        else:
            shutil.copyfile(path, copy)
    shutil.copyfile(Path(__file__).with_name("index.md"), source / "index.md")


def unlink_others(text: str, page: Path, published: set[Path]) -> str:
    """Turn links to the project's unpublished files into plain text. A link to nothing stays, for Sphinx to report."""

    def fitted(link: re.Match[str]) -> str:
        target = (page.parent / link["path"]).resolve()
        return link["words"] if target.exists() and target not in published else link[0]

    return re.sub(r"(?<!!)\[(?P<words>[^][]+)\]\((?P<path>[\w./-]+)(#[\w-]*)?\)", fitted, text)


def chapter(path: Path, published: set[Path]) -> NotebookNode:
    """A notebook as the book shows it. One that holds a traceback is refused."""
    notebook = nbformat.read(path, 4)
    notebook.metadata.pop("widgets", None)  # widgets saved by JupyterLab would load scripts from another host
    for number, cell in enumerate(notebook.cells, 1):
        if cell.cell_type == "markdown":
            cell.source = unlink_others(cell.source, path, published)
        elif cell.cell_type == "code":
            if any(map(is_traceback, cell.outputs)):
                raise ValueError(f"Cell {number} of {path.name} holds a traceback. Fix it, and run `make notebooks`.")
            if any(map(is_failed_explorer, cell.outputs)):
                raise ValueError(f"The explorer in cell {number} of {path.name} shows an error and no picture.")
            cell.outputs = [for_reading(output) for output in cell.outputs if not is_widget(output)]
            if "exercise" in cell.metadata.get("tags", []):
                cell.outputs = []  # `check` only asks for the function to be filled in
    title, _, opening = notebook.cells[0].source.partition("\n")
    notebook.cells[0].source = f"{title}\n\n{NOTE}\n{opening}"
    return notebook


def is_traceback(output: NotebookNode) -> bool:
    """Raised by the cell, or printed, as a thread's is."""
    return output.output_type == "error" or "Traceback (most recent call last)" in output.get("text", "")


def is_failed_explorer(output: NotebookNode) -> bool:
    """An explorer catches its own exception, and shows the message in place of its picture."""
    html = output.get("data", {}).get("text/html", "")
    return html.startswith(STILL_START) and "<img" not in html


def is_widget(output: NotebookNode) -> bool:
    """The live half of an explorer, whose still picture is the next output."""
    return "application/vnd.jupyter.widget-view+json" in output.get("data", {})


def for_reading(output: NotebookNode) -> NotebookNode:
    """Frame each picture, and ask nobody to run a cell."""
    if html := output.get("data", {}).get("text/html"):
        html = re.sub(r'<img class="w2v-picture"[^>]*base64,([^"]*)">', framed, html)
        output.data["text/html"] = re.sub(r'(<p class="w2v-wake[^>]*>)[^<]*', rf"\1{STILL}", html)
    return output


def framed(image: re.Match[str]) -> str:
    """A picture of ordinary width shrinks to fit a phone. A wider one would be illegible, so it scrolls."""
    points = float(ElementTree.fromstring(base64.b64decode(image[1])).attrib["width"].removesuffix("pt"))
    if points <= ORDINARY_WIDTH:
        return image[0]
    return f'<div class="wide-picture" style="--least: {0.7 * points:.0f}pt"><div>{image[0]}</div></div>'
