"""Read labelled texts from CSV and TSV files, as spreadsheets save them."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import numpy as np

from .files import PathLike, decode, existing, reading
from .tasks import Examples

TEXT_NAMES = ("text", "review", "sentence", "comment", "message", "tweet", "response", "answer", "feedback")
LABEL_NAMES = ("label", "sentiment", "class", "category", "polarity", "target", "rating", "stars", "score")
SEPARATORS = ",;\t|"
HEADER_WITHIN = 30  # rows
NUMBER = re.compile(r"[+-]?\d+([.,]\d+)?(e[+-]?\d{1,2})?")
NO_VALUE = re.compile(r"nan|#n/a|#[a-z/0]+[!?]")  # what programs and failed formulas leave in a cell
TOTALS = ("total", "grand total", "sum")


def read_labelled(path: PathLike, text: str | None = None, label: str | None = None) -> Examples:
    """Texts and labels from the columns named `text` and `label`, or from columns with a usual name."""
    path = existing(path)
    if path.is_dir() or path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise ValueError(f"{path} is not a CSV or TSV file. In a spreadsheet, use Save As and choose CSV.")
    with reading(path) as file:
        content = str(decode(file.read(), path))
    wanted: list[tuple[str, ...]] = [(tidy(text),) if text else TEXT_NAMES, (tidy(label),) if label else LABEL_NAMES]
    separator, header_line, header = find_header(content, wanted, path)
    columns = [find_column(header, names, role, path) for names, role in zip(wanted, ("text", "label"))]

    width = max(i for i, name in enumerate(header) if name) + 1

    texts, labels = [], []
    for line, cells in rows(content, separator, path, skip=header_line):
        if not any(cells) or list(map(tidy, cells)) == header:
            continue
        if any(cells[width:]):
            raise ValueError(
                f"{path}, line {line}: {len(cells)} cells under {width} headings. "
                f"Put quotes around a text that holds {separator!r}, and a heading over every column."
            )
        row_text, row_label = (cells[i] if i < len(cells) else "" for i in columns)
        if not row_text or not row_label:
            missing = header[columns[bool(row_text)]]
            raise ValueError(f"{path}, line {line}: the {missing!r} cell is empty. Fill it or delete the row.")
        if NO_VALUE.fullmatch(tidy(row_label)):
            raise ValueError(f"{path}, line {line}: {row_label!r} is not a label. Correct it or delete the row.")
        if tidy(row_text).rstrip(":") in TOTALS and class_name(row_label) not in labels:
            raise ValueError(f"{path}, line {line}: this looks like a row of totals, not an example. Delete it.")
        texts.append(unicodedata.normalize("NFC", row_text))
        labels.append(class_name(row_label))
    if not texts:
        raise ValueError(f"{path} has a header but no examples.")
    numeric = all(map(NUMBER.fullmatch, set(labels)))
    classes = sorted(set(labels), key=float if numeric else str)
    number = {name: i for i, name in enumerate(classes)}
    return Examples(texts, np.array([number[name] for name in labels]), tuple(classes))


def tidy(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).lower().split())


def class_name(cell: str) -> str:
    """One name for "Neg " and "neg", and one for "1", "1.0" and "1,0"."""
    cell = tidy(cell).replace("−", "-")
    return f"{float(cell.replace(',', '.')):.15g}" if NUMBER.fullmatch(cell) else cell


def rows(content: str, separator: str, path: Path, skip: int | None = None) -> Iterator[tuple[int, list[str]]]:
    """(line number, cells). Past the `skip` lines of a known header, a stray quote is an error."""
    lines = islice(io.StringIO(content, newline=None), skip, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=skip is not None)
    line = (skip or 0) + 1
    try:
        for cells in reader:
            yield line, [cell.strip() for cell in cells]
            line = (skip or 0) + reader.line_num + 1
    except csv.Error as error:
        if skip is not None:
            raise ValueError(
                f"{path}, line {line}: {error}. Quotes must enclose a whole cell; inside it, write a quote twice."
            ) from None


def find_header(content: str, wanted: list[tuple[str, ...]], path: Path) -> tuple[str, int, list[str]]:
    """The separator that reveals a header, the header's last line, and its names."""
    candidates = [
        (separator, line + "".join(cells).count("\n"), list(map(tidy, cells)))
        for separator in SEPARATORS
        for line, cells in islice(rows(content, separator, path), HEADER_WITHIN)
    ]
    for candidate in sorted(candidates, key=lambda candidate: candidate[1]):
        if all(set(names) & set(candidate[2]) for names in wanted):
            return candidate
    widest = max((names for _, _, names in candidates), key=len, default=[])
    raise ValueError(
        f"{path} has no header row with a text column ({', '.join(wanted[0])}) and a label column "
        f"({', '.join(wanted[1])}). Its likeliest header is {[name[:30] for name in widest[:12]]}. "
        "Name the columns with text= and label=."
    )


def find_column(header: list[str], names: tuple[str, ...], role: str, path: Path) -> int:
    plain = [i for i, name in enumerate(header) if name == names[0]]
    found = plain or [i for i, name in enumerate(header) if name in names]
    if len(found) > 1:
        choices = [header[i] for i in found]
        raise ValueError(f"{path}: any of the columns {choices} could be the {role}. Name one with {role}=.")
    return found[0]
