"""Read and write the file formats of word2vec, GloVe, fastText and the Embedding Projector."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice, takewhile
from pathlib import Path
from statistics import multimode
from typing import IO

import numpy as np

from ..support import Matrix, PathLike, require_memory, uninterrupted
from ..support.files import COMPRESSORS, existing, reading, writing, writing_together
from ..support.formats import BINARY, VECTORS, require_format

BLOCK = 2**20  # numbers parsed at once
LONGEST_WORD, MOST_DIMENSIONS = 100_000, 100_000  # bytes; numbers
LONGEST_LINE = LONGEST_WORD + 30 * MOST_DIMENSIONS
HEADER = re.compile(rb"\s*(\d{1,18})\s+(\d{1,18})\s*")
BOM = b"\xef\xbb\xbf"
Block = tuple[list[str], Matrix]
Line = tuple[int, bytes]


class DamagedError(ValueError):
    """A fault at a place in a file. `read` adds the file's name."""


def is_binary(path: Path) -> bool:
    return path.name.lower().endswith(tuple(f".bin{suffix}" for suffix in ("", *COMPRESSORS)))


def read(path: PathLike, limit: int | None = None) -> Block:
    path = existing(path)
    if path.is_dir():
        raise ValueError(f"{path} is a folder. Name the vector file in it.")
    require_format(path, VECTORS, BINARY)
    try:
        with reading(path) as file:
            words, matrix = read_stream(file, is_binary(path), limit, path)
    except DamagedError as error:
        raise ValueError(f"{path}, {error}") from None
    if len(set(words)) < len(words):  # some published files do repeat a word
        first = {word: row for row, word in reversed(list(enumerate(words)))}
        again = [word for row, word in enumerate(words) if first[word] != row]
        warnings.warn(f"{path} repeats {len(again)} word(s), such as {again[0]!r}; kept the first.", stacklevel=3)
        rows = sorted(first.values())
        return [words[row] for row in rows], matrix[rows]
    return words, matrix


def read_stream(file: IO[bytes], binary: bool, limit: int | None, path: Path) -> Block:
    def require_room(count: int, dim: int) -> None:
        size = count * (8 * dim + 120)  # the matrix twice while it is joined up, and the words
        require_memory(size, f"{path}, with {count:,} words of {dim:,} numbers,", "Pass limit= to load fewer")

    raw = chain([file.readline(LONGEST_LINE).removeprefix(BOM)], iter(lambda: file.readline(LONGEST_LINE), b""))
    lines: Iterator[Line] = ((n, text) for n, line in enumerate(raw, 1) if (text := line.rstrip(b" \t\r\n")))
    first = next(lines, None)
    if first is None:
        raise DamagedError("line 1: the file is empty.")
    if b"\r" in first[1] and b"\0" not in first[1] and not binary:
        raise DamagedError("line 1: its lines end in a bare carriage return. Save it with Unix or Windows line ends.")
    promised = None
    if header := HEADER.fullmatch(first[1]):
        promised, dim = map(int, header.groups())
        require_room(min(promised, limit or promised), dim)
    elif binary:
        raise DamagedError("line 1: no word2vec header 'words dimensions'. For fastText, use the .vec file.")
    else:
        opening = [first, *islice(lines, 20)]
        dim, lines = dimension_of([line.split() for _, line in opening]), chain(opening, lines)
    if dim == 0 or promised == 0:
        raise DamagedError(f"line {first[0]}: expected a word and its numbers, found {show(first[1])}.")

    if dim > MOST_DIMENSIONS:
        raise DamagedError(f"line {first[0]}: {dim:,} numbers for a word is over the limit of {MOST_DIMENSIONS:,}.")

    words, matrices = [], []
    for new_words, matrix in binary_blocks(file, dim, limit) if binary else text_blocks(islice(lines, limit), dim):
        words += new_words
        matrices.append(matrix)
        require_room(len(words), dim)
    if promised is not None and len(words) != min(promised, limit or promised):
        raise DamagedError(f"line 1: the header promises {promised:,} words, but the file holds {len(words):,}.")
    return words, np.concatenate(matrices)


def dimension_of(lines: list[list[bytes]]) -> int:
    """With no header to say so: how many numbers end most of these lines."""
    if all(is_number(word) for word, *_ in lines) and any(is_like(word, numbers) for word, *numbers in lines):
        raise DamagedError("line 1: it has numbers but no words. Use WordVectors(words, np.loadtxt(path)).")
    return min(multimode(len(list(takewhile(is_number, fields[:0:-1]))) for fields in lines))


def is_like(field: bytes, numbers: list[bytes]) -> bool:
    """Whether `field` could be one more of `numbers`. The 66 of "route 66 0.1 0.2" could not."""
    return is_number(field) and (not field.isdigit() or b"." not in b"".join(numbers))


def text_blocks(lines: Iterator[Line], dim: int) -> Iterator[Block]:
    while block := list(islice(lines, 1 + BLOCK // dim)):
        yield regular_block([line for _, line in block], dim) or careful_block(block, dim)


def regular_block(lines: list[bytes], dim: int) -> Block | None:
    """The usual case, parsed in bulk: a word, then exactly `dim` finite numbers, one space apart."""
    with uninterrupted():
        import pandas as pd

    words, _, numbers = zip(*(line.partition(b" ") for line in lines))
    table = b"\n".join(numbers)
    if table.translate(None, b"0123456789+-.eE \n"):
        return None
    with suppress(ValueError), np.errstate(over="ignore"):
        matrix = pd.read_csv(io.BytesIO(table), sep=" ", header=None, dtype=float).to_numpy(np.float32)
        if matrix.shape == (len(lines), dim) and np.isfinite(matrix).all():
            return [word.decode() for word in words], matrix
    return None


def careful_block(block: list[Line], dim: int) -> Block:
    """Line by line, to allow tabs and words with spaces in them, and to say where a fault is."""
    words, matrix = [], np.empty((len(block), dim), np.float32)
    for row, (n, line) in enumerate(block):
        word, *numbers = line.lstrip().rsplit(maxsplit=dim)
        if len(numbers) < dim and line.startswith(b" "):  # gensim writes the empty word so
            word, numbers = b"", line.split()
        too_many = any(is_like(field, numbers) for field in word.split()[1:])
        if len(numbers) < dim or too_many or not all(map(is_number, numbers)):
            raise DamagedError(f"line {n}: expected a word and {dim} numbers, found {show(line)}.")
        with np.errstate(over="ignore"):
            matrix[row] = list(map(float, numbers))
        words.append(checked_word(word, matrix[row], f"line {n}"))
    return words, matrix


def binary_blocks(file: IO[bytes], dim: int, limit: int | None) -> Iterator[Block]:
    record = re.compile(rb"\n?+([^ \n]{0,%d}) (.{%d})" % (LONGEST_WORD, 4 * dim), re.DOTALL)  # the newline is optional
    text_record = re.compile(rb"[^ ]+( [-+.\deE]+){%d} ?\r?\n" % max(dim, 2))
    count, data = 0, b""
    while count != limit and (more := file.read(2**20 + LONGEST_WORD + 4 * dim)):
        data, at = data + more, 0
        found: list[tuple[bytes, ...]] = []
        if not count and text_record.match(data):
            raise DamagedError("line 2: these vectors are text, not binary. End the name in .txt, not .bin.")
        while count + len(found) != limit and (match := record.match(data, at)):
            found.append(match.groups())
            at = match.end()
        if not found:
            break
        words, numbers = zip(*found)
        matrix = np.frombuffer(b"".join(numbers), "<f4").reshape(-1, dim)
        try:
            if not np.isfinite(matrix).all():
                raise ValueError
            decoded = [word.decode() for word in words]
        except ValueError:
            decoded = [checked_word(word, matrix[row], f"word {count + row + 1:,}") for row, word in enumerate(words)]
        yield decoded, matrix
        count, data = count + len(found), data[at:]
    if count != limit and data.strip():
        raise DamagedError(f"word {count + 1:,}: it is cut short, or is not a word and {dim} binary numbers.")


def checked_word(word: bytes, vector: Matrix, place: str) -> str:
    if not np.isfinite(vector).all():
        raise DamagedError(f"{place}: the vector of {show(word)} holds NaN or infinity.")
    try:
        return word.decode()
    except UnicodeDecodeError as error:
        # word2vec.c cuts a long word at a byte, not at a character. A Windows "café" must not pass for that.
        if error.reason == "unexpected end of data" and not re.fullmatch(rb"[ -~]{,40}[\xe0-\xff]", word):
            return word.decode(errors="replace")
        raise DamagedError(f"{place}: the word {show(word)} is not UTF-8. Save the file as UTF-8.") from None


def is_number(field: bytes) -> bool:
    with suppress(ValueError):
        float(field)
        return True
    return False


def show(line: bytes) -> str:
    text = repr(line[:60].decode(errors="replace") + "…" * (len(line) > 60))
    return text + " (binary vectors need a name ending in .bin; text must be UTF-8)" * (b"\0" in line or "�" in text)


def write(path: PathLike, words: list[str], matrix: Matrix) -> None:
    path = Path(path).expanduser()
    require_writable(words, " \t\n\r\v\f", "")
    if matrix.shape[1] > MOST_DIMENSIONS or 4 * max(map(len, words)) > LONGEST_WORD:
        raise ValueError(
            f"Cannot save over {MOST_DIMENSIONS:,} dimensions, or a word of over {LONGEST_WORD // 4:,} letters."
        )
    with writing(path) as file:
        file.write(f"{len(words)} {matrix.shape[1]}\n".encode())
        for at in range(0, len(words), size := 1 + 2**16 // matrix.shape[1]):  # a block that stays in the cache
            block = matrix[at : at + size]
            rows = as_binary(block) if is_binary(path) else as_text(block, " ")
            names = " ".join(words[at : at + size]).encode().split(b" ")
            file.write(b"\n".join(map(b" ".join, zip(names, rows))) + b"\n")


def write_projector(folder: PathLike, words: list[str], matrix: Matrix) -> None:
    folder = Path(folder).expanduser()
    require_writable(words, "\t\n\r", None)  # the Projector skips a line of any white space
    folder.mkdir(parents=True, exist_ok=True)
    with writing_together(folder / "vectors.tsv", folder / "metadata.tsv") as (vectors, metadata):
        vectors.writelines(row + b"\n" for row in as_text(matrix, "\t"))
        metadata.writelines(f"{word}\n".encode() for word in words)  # one column, so no header line


def as_binary(matrix: Matrix) -> Iterable[bytes]:
    return list(matrix.astype("<f4", order="C").view(f"V{4 * matrix.shape[1]}").ravel().tolist())


def as_text(matrix: Matrix, separator: str) -> Iterable[bytes]:
    line = separator.join(["%.9g"] * matrix.shape[1]).encode()  # nine digits keep a float32 exact
    return (line % tuple(row.tolist()) for row in matrix)


def require_writable(words: list[str], separators: str, padding: str | None) -> None:
    """Refuse a word that holds one of the format's `separators`, or nothing but `padding`."""
    holds_separator = re.compile(f"[{separators}]").search
    if holds_separator("".join(words)) or not all(word.strip(padding) for word in words):
        word = next(word for word in words if holds_separator(word) or not word.strip(padding))
        raise ValueError(
            f"Cannot save {word!r}: in this format a word may not be blank, or hold any of {separators!r}."
        )
