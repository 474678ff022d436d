"""Read a text file, a .gz or a folder of them, a little at a time."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from .files import PathLike, decode, existing, reading

SAMPLE = 2**23  # bytes from which the encoding is judged
PIECE = 2**20  # characters read at once from a very long line
TEXT_SUFFIXES = (".txt", ".text", ".md", ".gz")


def text_files(path: PathLike) -> list[Path]:
    """The file itself, or the text files anywhere in a folder, in order of name."""
    path = existing(path)
    if not path.is_dir():
        return [path]
    files = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in TEXT_SUFFIXES
        and file.is_file()
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not files:
        raise ValueError(f"The folder {path} holds no {', '.join(TEXT_SUFFIXES)} files.")
    return files


def line_pieces(path: Path) -> Iterator[tuple[str, bool]]:
    """(text, whether it ends its line). A very long line comes in pieces, cut between words."""
    with reading(path) as file:
        sample = file.read(SAMPLE)
        if len(sample) == SAMPLE:  # end the sample on a whole character
            sample = sample[: next((end for end in range(SAMPLE, 0, -2) if sample[end - 1] < 128), SAMPLE)]
        encoding = decode(sample, path).encoding
        file.seek(0)
        lines = io.TextIOWrapper(file, encoding)
        unfinished = ""
        try:
            while piece := lines.readline(PIECE):
                if "\0" in piece:
                    raise ValueError(f"{path} is not plain text: it holds zero bytes. Save it as UTF-8 text.")
                text, unfinished = unfinished + piece, ""
                ends_line = text.endswith("\n")
                if not ends_line and (cut := re.match(r"(?s)(.*\s)(\S*)", text)):
                    text, unfinished = cut.groups()
                yield text.removesuffix("\n"), ends_line
        except UnicodeDecodeError:
            raise ValueError(f"{path} starts as {encoding} but does not stay so. Save it as UTF-8.") from None
        yield unfinished, True
