import logging
import sys

from . import processes, training, vectors

SECTIONS = {
    section.__name__: section
    for section in (
        training.models,
        training.variants,
        processes.whole_process,
        processes.scale,
        vectors.vectors,
    )
}

logging.disable(logging.WARNING)  # gensim's advice about its own settings
if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"No section called {unknown.pop()!r}. Choose from: {', '.join(SECTIONS)}.")
for name in sys.argv[1:] or SECTIONS:
    SECTIONS[name]()
