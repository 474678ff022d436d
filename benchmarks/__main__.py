import logging
import sys

from .explorers import explorers
from .glove import glove
from .grid import grid, tiles
from .homework import homework
from .notebooks import notebooks
from .processes import scale, whole_process
from .seeds import seeds
from .training import models, skipgram, subwords, variants
from .vectors import vectors
from .word_order import word_order

SECTIONS = {
    section.__name__: section
    for section in (
        skipgram, grid, tiles, models, subwords, glove, variants, whole_process, scale, vectors,
        notebooks, explorers, word_order, seeds, homework,
    )
}  # fmt: skip

logging.disable(logging.WARNING)  # gensim's advice about its own settings
if unknown := set(sys.argv[1:]) - set(SECTIONS):
    sys.exit(f"No section called {unknown.pop()!r}. Choose from: {', '.join(SECTIONS)}.")
for name in sys.argv[1:] or SECTIONS:
    SECTIONS[name]()
