"""The workbook as shipped: stored notebooks, docs, static pages and the console command."""

import re
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest

from w2vlib import launcher

ROOT = Path(__file__).parents[1]
NOTEBOOKS = sorted(ROOT.glob("notebooks/*.ipynb"))
PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md")]


def tagged(cells, tag):
    return [cell for cell in cells if tag in cell.metadata.get("tags", [])]


def run(*arguments, **options):
    return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True, **options)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name[:2])
def test_stored_notebook_reads_well_without_running(path):
    cells, text = nbformat.read(path, 4).cells, path.read_text(encoding="utf-8")
    code = [cell for cell in cells if cell.cell_type == "code"]
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    assert path.stat().st_size < 1_000_000 and "vnd.jupyter.widget" not in text
    outputs = [output for cell in code for output in cell.outputs]
    assert not any(output.output_type == "error" or output.get("name") == "stderr" for output in outputs)
    explorers = [cell for cell in code if re.search(r"^explorers\.", cell.source, re.MULTILINE)]
    assert explorers and all("image/png" in cell.outputs[-1].data for cell in explorers)
    if "01" <= path.name < "14":
        assert len(tagged(cells, "exercise")) == len(tagged(cells, "solution")) >= 1
        assert len(tagged(cells, "predict")) in (2, 3)


@pytest.mark.parametrize("path", NOTEBOOKS + PAGES, ids=lambda path: path.name.split("_")[0])
def test_links_lead_somewhere(path):
    links = re.findall(r"\]\((?!https?:)([\w./-]+)[#)]", path.read_text(encoding="utf-8"))
    assert [link for link in links if not (path.parent / link).exists()] == []


def test_nbval_notices_a_changed_output(tmp_path):
    text = (ROOT / "notebooks/04_gradient_checks.ipynb").read_text(encoding="utf-8")
    (tmp_path / "changed.ipynb").write_text(text.replace("central 12.0100", "central 12.0200"), encoding="utf-8")
    assert "1 failed" in run("-m", "pytest", "--nbval", "--nbval-current-env", cwd=tmp_path).stdout


def test_library_manual_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    manual, names = (ROOT / "docs/library.md").read_text(encoding="utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", manual, re.DOTALL):
        exec(example, names)
    assert [name for name in names["w2v"].__all__ if name not in manual] == []


def test_static_pages(tmp_path):
    assert run(ROOT / "tools/export_html.py", tmp_path).returncode == 0
    links = set(re.findall(r'href="(\d\d_\w+\.\w+)"', (tmp_path / "index.html").read_text(encoding="utf-8")))
    assert len(links) == 14 and all("data:image/png" in (tmp_path / link).read_text(encoding="utf-8") for link in links)


def test_the_command_copies_and_never_overwrites(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["w2v-workbook", str(tmp_path / "my class"), "--no-launch"])
    assert launcher.main() == 0
    first, second, *_ = sorted((tmp_path / "my class").iterdir())
    first.write_text("my edits")
    second.unlink()
    assert launcher.main() == 0
    assert first.read_text() == "my edits" and second.read_bytes() == NOTEBOOKS[1].read_bytes()
    assert "Left 14 as they were" in capsys.readouterr().out
    sys.argv[1] = str(first / "inside a file")
    with pytest.raises(SystemExit):
        launcher.main()
    assert "Cannot put the notebooks" in capsys.readouterr().err
