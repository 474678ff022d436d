"""The two files that are downloaded. Neither is ever used unless its checksum is right."""

import os
from dataclasses import dataclass
from pathlib import Path

TIMEOUT = 10  # seconds of silence from the server


class MissingDataError(OSError):
    """A data file is absent or damaged, and could not be downloaded."""


@dataclass(frozen=True)
class Source:
    name: str
    checksum: str
    url: str


SST = Source(
    "trainDevTestTrees_PTB.zip",
    "sha256:5c613a4f673fc74097d523a2c83f38e0cc462984d847b82c7aaf36b01cbbbfcc",
    "https://nlp.stanford.edu/sentiment/trainDevTestTrees_PTB.zip",
)
GLOVE = Source(
    "glove-wiki-gigaword-50.gz",
    "md5:c289bc5d7f2f02c6dc9f2f9b67641813",
    "https://github.com/RaRe-Technologies/gensim-data/releases/download/"
    "glove-wiki-gigaword-50/glove-wiki-gigaword-50.gz",
)
GLOVE_FROM_STANFORD = Source(  # used if someone put it there, but its 820 MB archive is never fetched
    "glove.6B.50d.txt", "md5:0fac3659c38a4c0e9432fe603de60b12", "https://nlp.stanford.edu/data/glove.6B.zip"
)


def data_folder() -> Path:
    import pooch

    return Path(os.environ.get("W2VLIB_DATA") or pooch.os_cache("w2vlib")).expanduser()


def is_sound(path: Path, checksum: str) -> bool:
    import pooch

    algorithm, digest = checksum.split(":")
    return path.is_file() and bool(pooch.file_hash(str(path), algorithm) == digest)


def find(*sources: Source) -> Path | None:
    """The first of these files that is in the data folder, whole. Never touches the network."""
    folder = data_folder()
    return next((folder / s.name for s in sources if is_sound(folder / s.name, s.checksum)), None)


def fetch(source: Source, *equivalents: Source) -> Path:
    """The path of `source` or an equivalent, downloading it if none is there."""
    import pooch

    if path := find(source, *equivalents):
        return path
    folder = data_folder()
    try:  # pooch writes to a temporary name, and renames only after the checksum agrees
        downloader = pooch.HTTPDownloader(progressbar=True, timeout=TIMEOUT)
        return Path(pooch.retrieve(source.url, source.checksum, source.name, folder, downloader=downloader))
    except (OSError, ValueError) as error:
        cause = "what arrived was damaged" if type(error) is ValueError else type(error).__name__
        damaged = [s.name for s in (source, *equivalents) if (folder / s.name).exists()]
        raise MissingDataError(
            "".join(f"The {name} in {folder} is damaged: its checksum is wrong. " for name in damaged)
            + f"Could not download {source.name} ({cause}). Get it from {source.url} and put it in {folder}, "
            "or set W2VLIB_DATA to the folder that holds it."
        ) from None
