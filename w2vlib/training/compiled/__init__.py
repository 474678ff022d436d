"""What is there only for speed."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version

from ...support import uninterrupted


@contextmanager
def compiling() -> Iterator[None]:
    """Around importing or calling compiled code. The tiles reach into numba, so a later numba may break them."""
    with uninterrupted():
        try:
            yield
        except MemoryError:
            raise
        except Exception as error:
            raise RuntimeError(
                f"w2vlib's compiled code does not work with numba {version('numba')} ({error!r:.120}). "
                "Upgrade w2vlib, or run `pip install 'numba<0.69'`, and then restart the kernel."
            ) from error
