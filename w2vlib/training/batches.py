"""Every random choice of training, made ahead of the arithmetic.

The NumPy trainer and the compiled step both consume these batches, so they see the same windows,
negatives and learning rates, and neither needs to know which objective it serves.
"""

import math
from typing import NamedTuple

import numpy as np

from ..maths.huffman import huffman_tree
from ..maths.sampling import keep_probability, noise_distribution, noise_table
from ..support import Ids, Vector
from ..text.corpus import Corpus
from .compiled.plan import plan
from .loop import Tally
from .settings import Settings

USES = 4  # how many windows one draw of negatives serves


class Batch(NamedTuple):
    """A stretch of the corpus. Entry t of each array belongs to the window centred on `words[t]`."""

    words: Ids  # the tokens that survived subsampling
    starts: Ids  # the window is words[starts[t]:stops[t]], centre included
    stops: Ids
    rows: Ids  # the objective asks about U[rows[t, :lengths[t]]] ...
    labels: Ids  # ... and these are the right answers
    lengths: Ids
    rates: Vector


class Batches:
    """Cuts each epoch into `count` rounds, with a batch in each round for each of the `lanes` that train at once."""

    def __init__(self, corpus: Corpus, settings: Settings) -> None:
        settings = settings.for_corpus(len(corpus))
        self.corpus, self.settings = corpus, settings
        counts = corpus.vocabulary.counts
        self.keep = keep_probability(counts, settings.subsample).astype(np.float32)
        rows = len(counts)  # of U, for each window
        if settings.objective == "negative":
            self.noise = noise_table(noise_distribution(counts, settings.noise_power))
            rows = 1 + settings.negatives
        elif settings.objective == "hierarchical":
            self.tree = huffman_tree(counts)
            rows = int(self.tree.depths.mean())
        self.count, self.lanes = plan(settings, len(corpus), rows)

    def span(self, part: int, lane: int) -> tuple[int, int]:
        """Where a batch starts and stops in the corpus. Each lane has its own share of it."""
        place, places = lane * self.count + part, self.lanes * self.count
        return len(self.corpus) * place // places, len(self.corpus) * (place + 1) // places

    def words_in(self, part: int) -> Ids:
        """The different words in one round's batches."""
        seen = np.zeros(len(self.keep), bool)
        for lane in range(self.lanes):
            seen[self.corpus.ids[slice(*self.span(part, lane))]] = True
        return np.flatnonzero(seen)

    def draw(self, part: int, number: int, lane: int = 0) -> Batch:
        """Part `part` of one lane's share of the corpus, as the `number`-th round of the whole run."""
        rng = np.random.default_rng([self.settings.seed, part, number, 1 + lane])
        first, last = self.span(part, lane)
        tokens = self.corpus.ids[first:last]
        kept = np.flatnonzero(rng.random(len(tokens), np.float32) < self.keep.take(tokens))
        words = tokens.take(kept)

        # A window reaches a random radius each way, but never out of its document.
        ends = self.corpus.ends[slice(*self.corpus.ends.searchsorted([first, last]))]
        edges = np.concatenate([[0], kept.searchsorted(ends - first), [len(words)]], dtype=np.int32)
        sizes = np.diff(edges)
        t = np.arange(len(words), dtype=np.int32)
        radius = rng.integers(1, self.settings.window + 1, len(words), np.int32)
        starts = np.maximum(t - radius, edges[:-1].repeat(sizes))
        stops = np.minimum(t + radius + 1, edges[1:].repeat(sizes))

        fall = self.settings.learning_rate / (self.count * self.settings.epochs)  # over one batch
        rates = self.settings.learning_rate - fall * (number + t.astype(np.float32) / max(1, len(words)))
        return Batch(words, starts, stops, *self.questions(words, rng), rates.astype(np.float32, copy=False))

    def tally(self, batch: Batch, loss: float) -> Tally:
        """A batch's loss, beside its number of predictions and twice the loss of guessing blindly."""
        predictions = batch.stops - batch.starts - 1
        if self.settings.architecture == "cbow":
            predictions = np.minimum(predictions, 1)
        guess = np.log(batch.lengths) if self.settings.objective == "softmax" else batch.lengths * math.log(2)
        return Tally(loss, int(predictions.sum()), 2 * float((predictions * guess).sum()))

    def questions(self, targets: Ids, rng: np.random.Generator) -> tuple[Ids, Ids, Ids]:
        """The objective's rows of U for each target, their labels, and how many there are."""
        if self.settings.objective == "hierarchical":
            tree = self.tree
            return tree.nodes.take(targets, 0), tree.bits.take(targets, 0), tree.depths.take(targets)
        if self.settings.objective == "negative":
            # Each draw serves again `gap` windows later: its rows are still in the cache, and the inputs are all new.
            gap, k = 2 * self.settings.window + 1, 1 + self.settings.negatives
            draws = rng.integers(len(self.noise), size=(len(targets) // (USES * gap) + 1, gap, k))
            rows = self.noise.take(draws).repeat(USES, axis=0).reshape(-1, k)[: len(targets)]
            rows[:, 0] = targets
            labels = np.zeros(rows.shape, np.uint8)
            labels[:, 0] = 1
        else:
            rows = np.broadcast_to(np.arange(len(self.keep)), (len(targets), len(self.keep)))
            labels = rows == targets[:, None]
        return rows, labels, np.full(len(targets), rows.shape[1], np.int32)
