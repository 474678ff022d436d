"""What a training run can be told, and the checks on it."""

import math
from dataclasses import dataclass
from numbers import Real

from .limits import require_choice, require_whole

ARCHITECTURES = ("skipgram", "cbow")
OBJECTIVES = ("negative", "hierarchical", "softmax")


@dataclass(frozen=True)
class Settings:
    architecture: str = "skipgram"
    objective: str = "negative"
    dim: int = 100
    window: int = 5  # the largest radius m; each window draws its own from 1 to this
    negatives: int = 5
    epochs: int = 5
    subsample: float = 1e-3
    learning_rate: float = 0.025  # at the start; it falls in a straight line to zero
    noise_power: float = 0.75
    seed: int = 0
    threads: int = 1  # more are faster, but the result then differs from run to run

    def __post_init__(self) -> None:
        require_choice("architecture", self.architecture, ARCHITECTURES)
        require_choice("objective", self.objective, OBJECTIVES)
        require_whole("dim", self.dim, 1)
        require_whole("window", self.window, 1, 100)
        require_whole("negatives", self.negatives, 1 if self.objective == "negative" else 0, 100)
        require_whole("epochs", self.epochs, 1)
        require_whole("seed", self.seed, 0)
        require_whole("threads", self.threads, 1, 256)
        for name in ("subsample", "noise_power"):
            if not (isinstance(value := getattr(self, name), Real) and 0 <= float(value) <= 1):
                raise ValueError(f"{name} must be a number from 0 to 1; got {value!r}.")
        if not (isinstance(self.learning_rate, Real) and 0 < self.learning_rate < math.inf):
            raise ValueError(f"learning_rate must be a number above 0; got {self.learning_rate!r}.")
