"""Give every token of a large text its id, quickly and in little memory."""

from array import array
from collections.abc import Iterable, Mapping, Set

import numpy as np
import regex

from ..support import Ids, Text, Tokenizer, require_memory, require_whole
from .tokens import tokenize
from .vocabulary import Vocabulary

BLOCK = 2**20  # tokens handled at once, to keep NumPy's temporary arrays small
BOM = "\ufeff"
TO_SPACES = bytes.maketrans(b';!?"()-*/', b" " * 9)  # these are never part of a token
NOT_TOKENS = (str, bytes, Mapping, Set)

Numbered = tuple[Vocabulary, Ids, Ids]  # the words, every token's id, and where each document ends
UNSPACED = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}ー]{7}|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]{15}")


class Numbering(dict[str, int]):
    """Numbers each word on first sight."""

    def __missing__(self, word: str) -> int:
        if not isinstance(word, str):
            raise TypeError(f"Tokens must be strings; got {word!r}.")
        return self.setdefault(word, len(self))


class Runs(dict[bytes, bytes]):
    """The packed ids of each run of text between spaces. Most runs recur, so each is tokenized once."""

    def __init__(self, numbers: Numbering) -> None:
        self.number = numbers.__getitem__

    def __missing__(self, run: bytes) -> bytes:
        bare = run.strip(b".,:")
        ids = self[bare] if bare != run else array("I", map(self.number, tokenize(run.decode()))).tobytes()
        return self.setdefault(run, ids)

    def ids(self, text: str) -> bytes:
        """The packed ids of a whole text. Bytes are quicker to cut than strings, and plain runs recur more often."""
        plain = (text.lower() if text.isascii() else text).encode(errors="replace").translate(TO_SPACES)
        return b"".join(map(self.__getitem__, plain.split()))


def encode(pieces: Iterable[tuple[Text, bool]], min_count: int, tokenizer: Tokenizer | None) -> Numbered:
    """Number the words of (text, whether it ends a document) pieces, in one pass."""
    require_whole("min_count", min_count, 1)
    numbers, ids, ends = Numbering(), array("I"), array("q")
    runs, checked = Runs(numbers), 0
    for text, ends_document in pieces:
        if isinstance(text, str) and tokenizer is None:
            ids.frombytes(runs.ids(text))
        else:
            tokens = tokenizer(text.replace(BOM, "")) if tokenizer and isinstance(text, str) else text
            if isinstance(tokens, NOT_TOKENS) or not isinstance(tokens, Iterable):
                raise TypeError(f"Document {len(ends) + 1} gave {tokens!r:.40}, not a list of tokens.")
            ids.fromlist([*map(numbers.__getitem__, tokens)])
        if ends_document:
            ends.append(len(ids))
        if len(ids) + len(ends) > checked + BLOCK:
            checked = len(ids) + len(ends)
            size = 4 * len(ids) + 24 * len(ends) + 300 * len(numbers)
            require_memory(size, f"A corpus of more than {len(ids):,} tokens", "Use less text")
    if not ids:
        raise ValueError("The corpus is empty: no document holds a word.")
    if runs:  # our own tokenizer was used
        require_spaces(numbers)
    return keep_common(list(numbers), np.frombuffer(ids, np.int32), np.array(ends), min_count, tokenizer)


def require_spaces(words: Iterable[str]) -> None:
    """Without spaces between its words, a whole clause would pass for one word."""
    clauses = [word for word in words if not word.isascii() and UNSPACED.search(word)]
    if sum(map(len, clauses)) > sum(map(len, words)) / 2:
        raise ValueError(
            f"This text has no spaces between its words ({clauses[0][:20]!r}). "
            "Pass tokenizer=, a function from a line to its words; tokenizer=list takes each character."
        )


def keep_common(words: list[str], ids: Ids, ends: Ids, min_count: int, tokenizer: Tokenizer | None) -> Numbered:
    """Renumber the words commonest first and close the gaps left by rare ones, reusing `ids`."""
    blocks = range(0, len(ids), BLOCK)
    counts = np.sum([np.bincount(ids[at : at + BLOCK], minlength=len(words)) for at in blocks], axis=0)
    counts[[not word.replace(BOM, "").strip() for word in words]] = 0  # white space is never a word
    common = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= min_count)]
    if len(common) < 2:
        raise ValueError(
            f"min_count={min_count} leaves {len(common)} of the {len(words):,} different words "
            f"({len(ids):,} tokens; the commonest word occurs {counts.max()} times). "
            "Two are needed: lower min_count or add text."
        )
    new_id = np.full(len(words), -1, np.int32)
    new_id[common] = np.arange(len(common))
    size, new_ends = 0, np.zeros_like(ends)
    for at in blocks:
        block = new_id.take(ids[at : at + BLOCK])
        inside = slice(*np.searchsorted(ends, [at, at + BLOCK], side="right"))
        new_ends[inside] = size + ends[inside] - at - np.flatnonzero(block < 0).searchsorted(ends[inside] - at)
        block = block[block >= 0]
        ids[size : size + len(block)] = block
        size += len(block)
    vocabulary = Vocabulary([words[i] for i in common], counts[common], tokenizer)
    return vocabulary, ids[:size], np.unique(new_ends[new_ends > 0])
