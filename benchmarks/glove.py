"""GloVe against Stanford's C programs, from tokens to vectors. GLOVE_BUILD names the folder that holds them."""

import os
import subprocess
import tempfile
from pathlib import Path

import w2vlib as w2v

from .timing import heading, interleaved, ratio, row, spread
from .training import as_file, quality, review_lines

STANFORD = """
"$B/vocab_count" -verbose 0 -min-count 5 < "$TEXT" > words
"$B/cooccur" -verbose 0 -memory 4 -vocab-file words -window-size 10 < "$TEXT" > pairs
"$B/shuffle" -verbose 0 -memory 4 < pairs > shuffled
"$B/glove" -verbose 0 -threads 2 -input-file shuffled -vocab-file words -x-max 10 -iter 15 -vector-size 100
"""


def glove() -> None:
    if not (build := os.environ.get("GLOVE_BUILD")):
        print("\nGloVe is left out. Build github.com/stanfordnlp/GloVe, and set GLOVE_BUILD to its build folder.")
        return
    w2v.train_glove(w2v.datasets.toy_corpus(), progress=False)  # compile
    lines, models = review_lines(), []
    with as_file(lines) as path, tempfile.TemporaryDirectory() as folder:
        names = os.environ | {"B": str(Path(build).resolve()), "TEXT": str(path)}
        runs = {
            "C": lambda: subprocess.run(
                ["sh", "-ec", STANFORD], cwd=folder, env=names, check=True, capture_output=True
            ),
            "ours": lambda: models.append(w2v.train_glove(w2v.Corpus.from_texts(lines), progress=False)),
        }
        theirs, ours = interleaved(runs).values()
        analogies, simlex = zip(quality(w2v.WordVectors.load(Path(folder, "vectors.txt"))), quality(models[-1].vectors))
    heading("work", "Stanford's, s", "ours, s", "ratio", "analogies: theirs / ours", "SimLex")
    scores = " / ".join(f"{x:.1f}" for x in analogies), " / ".join(f"{x:.3f}" for x in simlex)
    row("GloVe", spread(theirs), spread(ours), ratio(theirs, ours), *scores)
