"""Where files live, and how they are opened, decoded and written safely."""

import gzip
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, cast

from charset_normalizer import CharsetMatch, from_bytes

PathLike = str | Path


def bundled(name: str) -> Path:
    """The workbook's `data` or `notebooks` folder: inside an installed package, beside it in a clone."""
    package = Path(__file__).parent
    return package / name if (package / name).is_dir() else package.parent / name


def existing(path: PathLike) -> Path:
    path = Path(path).expanduser()
    if not path.exists():
        raise FileNotFoundError(f"There is no file or folder at '{path}'.")
    return path


@contextmanager
def reading(path: Path) -> Iterator[IO[bytes]]:
    """Open a file for its bytes, unzipping it on the way if its name ends in .gz."""
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            yield cast(IO[bytes], file)
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise ValueError(f"{path} is not a whole gzip file: {error}.") from None


def decode(data: bytes, path: Path) -> CharsetMatch:
    """The text of `data` (through `str`) and its `.encoding`."""
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"])
    if not matches:
        raise ValueError(f"{path} is not UTF-8, UTF-16 or Windows-1252 text. Save it as UTF-8.")
    return min(matches, key=lambda match: match.encoding == "cp1252")  # almost any bytes pass as cp1252


@contextmanager
def writing(path: Path) -> Iterator[IO[bytes]]:
    """Write under a temporary name and then rename, so that `path` is never left half written."""
    if not path.parent.is_dir():
        raise FileNotFoundError(f"Cannot write {path.name}: there is no folder '{path.parent}'.")
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with gzip.open(partial, "wb", 1) if path.suffix.lower() == ".gz" else partial.open("wb") as file:
            yield cast(IO[bytes], file)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
