"""How much of the corpus is trained at once."""

import math

import numpy as np

from ..settings import Settings

SHORT = 2**14  # tokens. In a shorter text, a second lane would cost more than it saves.


def plan(settings: Settings, tokens: int, rows: int) -> tuple[int, int]:
    """How many rounds an epoch has, and how many batches are trained at once in each."""
    work_per_token = (settings.window + 1) * rows * (settings.dim + 50)
    size = np.clip(2e9 // work_per_token, 256, 2**16)  # a fraction of a second, so that Stop is soon obeyed
    lanes = settings.threads if tokens >= SHORT else 1
    if settings.objective == "softmax":
        size, lanes = min(size, 2**11), 1
    if settings.subwords or settings.architecture == "cbow":
        size = min(size, 2**15)  # their longer steps make worse vectors if each lane goes far without the other
    return math.ceil(tokens / (size * lanes)), lanes
