"""`check`: the one call that a learner makes."""

from dataclasses import dataclass

from .answers import FOLDER, NEEDED_FOR_TRAINING, save
from .diagnosis import EXERCISES, Function


@dataclass(frozen=True)
class Verdict:
    status: str  # "unattempted", "right" or "wrong"
    message: str

    def __repr__(self) -> str:
        return self.message


def check(function: Function) -> Verdict:
    """Try `my_<name>` against the exercise called <name>. It reports a fault; it never raises one."""
    name = getattr(function, "__name__", "").removeprefix("my_")
    if name not in EXERCISES:
        names = ", ".join(f"my_{name}" for name in EXERCISES)
        raise ValueError(f"check takes the function itself, under one of these names: {names}.")
    exercise = EXERCISES[name]
    if exercise.is_blank(function):
        return Verdict(
            "unattempted",
            f"my_{name} returns nothing yet. Fill it in when you are ready, and run this again.",
        )
    if fault := exercise.fault(function):
        return Verdict("wrong", f"✗ Not yet. {fault}")
    message = f"✓ Right: my_{name} passes all {len(exercise.cases)} cases."
    if name in NEEDED_FOR_TRAINING:
        try:
            save(name, function)
            message += f" It is saved in {FOLDER}/, and notebook 08 will train with it."
        except (OSError, ValueError) as error:
            message += f" But notebook 08 cannot use it, because it could not be saved: {error}"
    return Verdict("right", message)
