"""Count terms: single words, and short runs of neighbouring words."""

from collections.abc import Callable, Iterable
from itertools import chain, repeat
from typing import Any

import numpy as np

from ..support import Ids, Text, Tokenizer, require_whole, uninterrupted
from .tokens import as_texts, as_tokens

UNKNOWN = -1


def term_counter(
    train_texts: Iterable[Text], tokenizer: Tokenizer | None, longest: int
) -> tuple[Any, Callable[[Iterable[Text]], Any]]:
    """The training texts' counts of each term of up to `longest` words, and a function to count those in others."""
    with uninterrupted():
        from scipy.sparse import csr_matrix, hstack

    def words_of(texts: Iterable[Text]) -> list[Any]:
        return [[*as_tokens(text, tokenizer), None] for text in as_texts(texts)]  # so that no term spans two texts

    require_whole("longest", longest, 1)
    train = words_of(train_texts)
    index = {word: n for n, word in enumerate(filter(None, dict.fromkeys(chain(*train))))}
    if not index:
        raise ValueError("The training texts hold no words.")
    tables: list[Ids] = []  # the training texts' terms of each length, as sorted keys

    def count(texts: list[Any]) -> Any:
        ids = np.fromiter(map(index.get, chain(*texts), repeat(UNKNOWN)), np.int64)
        rows = np.repeat(np.arange(len(texts)), [len(words) for words in texts])
        starts, terms, blocks = np.arange(len(ids)), np.zeros_like(ids), []
        for n in range(longest):  # a term's key joins the number of a shorter term and one more word's id
            word = ids[starts + n]
            starts, keys = starts[word != UNKNOWN], (terms * len(index) + word)[word != UNKNOWN]
            keys, place = np.unique(keys, return_inverse=True)
            if len(tables) == n:
                tables.append(keys)
            known = np.isin(keys, tables[n], assume_unique=True)[place]
            starts, terms = starts[known], tables[n].searchsorted(keys)[place[known]]
            blocks.append(csr_matrix((np.ones(len(terms)), (rows[starts], terms)), (len(texts), len(tables[n]))))
        return hstack(blocks, format="csr")

    return count(train), lambda texts: count(words_of(texts))
