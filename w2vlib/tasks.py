"""Labelled texts, and their split into train, dev and test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Ids
from .text import tokenize

HELD_OUT = 0.15  # of each class, for dev and again for test


@dataclass(frozen=True, eq=False)
class Examples:
    texts: list[str]
    labels: Ids  # places in `classes`
    classes: tuple[str, ...]

    def __len__(self) -> int:
        return len(self.texts)

    def __repr__(self) -> str:
        counts = np.bincount(self.labels, minlength=len(self.classes))
        return f"Examples({', '.join(f'{n:,} {name}' for name, n in zip(self.classes, counts))})"

    def take(self, rows: Sequence[int] | Ids) -> "Examples":
        return Examples([self.texts[row] for row in rows], self.labels[list(rows)], self.classes)

    def split(self, seed: int = 0) -> "Task":
        """About 70/15/15 within each class. Texts with the same tokens stay on one side."""
        if len(self.classes) < 2:
            raise ValueError(f"A task needs two classes or more, but every label is {self.classes[0]!r}.")
        copies: dict[tuple[str, ...], list[int]] = {}
        for row, text in enumerate(self.texts):
            copies.setdefault(tuple(tokenize(text)) or (text,), []).append(row)
        rng = np.random.default_rng(seed)
        sides: list[list[int]] = [[], [], []]
        train, dev, test = sides
        for label, name in enumerate(self.classes):
            groups = [rows for rows in copies.values() if self.labels[rows[0]] == label]
            if len(groups) < 3:
                raise ValueError(
                    f"The class {name!r} has {len(groups)} different text(s), too few to split: train, dev "
                    "and test need one each. Add examples, or merge it with another class."
                )
            held_out = max(1, round(HELD_OUT * len(groups)))
            for place, group in enumerate(rng.permutation(len(groups))):
                (test if place < held_out else dev if place < 2 * held_out else train).extend(groups[group])
        return Task(*(self.take(rng.permutation(rows)) for rows in sides))


@dataclass(frozen=True, eq=False)
class Task:
    train: Examples
    dev: Examples
    test: Examples

    @property
    def classes(self) -> tuple[str, ...]:
        return self.train.classes

    def smaller(self, size: int) -> "Task":
        """The same task with only the first `size` training examples."""
        return replace(self, train=self.train.take(range(min(size, len(self.train)))))
