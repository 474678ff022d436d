"""From text to tokens, ids, one-hot vectors and windows."""

import difflib
import unicodedata
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
import regex

from .arrays import Ids, Matrix

T = TypeVar("T")
Text = str | Sequence[str]  # raw text, or tokens that are already split

APOSTROPHES = regex.compile("[’‘ʼ´`]")
ENDINGS = r"'(?:s|re|ve|ll|d|m)\b"
BEFORE_ENDING = regex.compile(rf"(?<=\w)(?=n't\b|{ENDINGS})|(?<=\bcan)(?=not\b)")
LETTERS = r"[\p{L}\p{N}][\p{L}\p{N}\p{M}\u200c\u200d]*"  # marks and joiners belong to their word
TOKEN = regex.compile(rf"{ENDINGS}|{LETTERS}(?:'{LETTERS})*")


def normalize(text: str) -> str:
    """Lower case, with one spelling for each accent and apostrophe."""
    return APOSTROPHES.sub("'", unicodedata.normalize("NFC", text.lower()))


def tokenize(text: str) -> list[str]:
    """Lower-case words without punctuation. "Isn't" and "is n't" both give "is", "n't"."""
    if not isinstance(text, str):
        raise TypeError(f"tokenize takes one string; got {type(text).__name__} {text!r:.40}.")
    return TOKEN.findall(BEFORE_ENDING.sub(" ", normalize(text)))


def as_tokens(text: Text) -> Sequence[str]:
    """Tokenize a string and leave tokens alone, so that a string is never read letter by letter."""
    return tokenize(text) if isinstance(text, str) else text


def windows(tokens: Sequence[T], m: int) -> list[tuple[T, list[T]]]:
    """Each token as the centre, with the outside tokens at most `m` places away."""
    tokens = as_tokens(tokens)  # type: ignore[arg-type, assignment]
    return [(centre, [*tokens[max(0, t - m) : t], *tokens[t + 1 : t + m + 1]]) for t, centre in enumerate(tokens)]


def pairs(tokens: Sequence[T], m: int) -> list[tuple[T, T]]:
    """Every (centre, outside) pair. A pair that occurs twice is listed twice."""
    return [(centre, word) for centre, outside in windows(tokens, m) for word in outside]


class UnknownWordError(KeyError):
    """A word that is not in the vocabulary. The message suggests a close one."""

    __str__ = Exception.__str__  # KeyError would wrap the message in quotes


class WordIndex(dict[str, int]):
    """Word to id, with a helpful error for a missing word."""

    def __missing__(self, word: str) -> int:
        spelling = normalize(str(word)).strip()
        # Typing slips seldom change the first letter or the length much, and comparing is slow.
        alike = [w for w in self if w[:1] == spelling[:1] and abs(len(w) - len(spelling)) <= 2]
        close = difflib.get_close_matches(spelling, alike, n=1, cutoff=0.75)
        hint = f" Did you mean {close[0]!r}?" if close else ""
        raise UnknownWordError(f"{word!r} is not in the vocabulary.{hint}")


class Vocabulary:
    """The words of a corpus, commonest first. A word's id is its place in `words`."""

    def __init__(self, words: Iterable[str], counts: Iterable[int]) -> None:
        self.words = list(words)
        self.counts = np.fromiter(counts, np.int64)
        self.index = WordIndex(zip(self.words, range(len(self.words))))

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: object) -> bool:
        return word in self.index

    def __repr__(self) -> str:
        return f"Vocabulary({len(self):,} words)"

    def ids(self, text: Text) -> Ids:
        return np.array([self.index[word] for word in as_tokens(text)], dtype=np.intp)

    def one_hot(self, text: Text) -> Matrix:
        """One row per word, all zeros but for a one at the word's id."""
        ids = self.ids(text)
        rows = np.zeros((len(ids), len(self)))
        rows[np.arange(len(ids)), ids] = 1
        return rows
