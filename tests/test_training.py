import os
import signal
import threading
from functools import partial
from pathlib import Path

import numba
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2vlib as w2v
from w2vlib import quality, sgd
from w2vlib.maths import sampling
from w2vlib.training import word2vec
from w2vlib.training.batches import Batches
from w2vlib.training.compiled import lanes, step

train = partial(w2v.train, progress=False)
ARCHITECTURES, SIGMOID = ["skipgram", "cbow"], ["negative", "hierarchical"]


@pytest.mark.parametrize("objective", SIGMOID)
@pytest.mark.parametrize("average", [False, True])
@given(st.integers(0, 999), st.integers(1, 70), st.integers(1, 8), st.integers(1, 14))
def test_kernel_takes_the_numpy_step(objective, average, seed, dim, window, negatives):
    rng = np.random.default_rng(seed)
    words = np.repeat(list("abcdefghi"), 2 ** np.arange(9) // 8 + 1)  # lopsided: deep paths, many repeats
    corpus = w2v.Corpus.from_texts(np.split(rng.permutation(words), [1, 3, 30]), 1)
    settings = w2v.Settings(objective=objective, window=window, negatives=negatives, subsample=0, seed=seed)
    batch = Batches(corpus, settings).draw(0, 0)
    V, U = rng.normal(0, dim**-0.25, (2, 9, dim))
    fast_V, fast_U = step.padded_zeros(9, dim), step.padded_zeros(9, dim)
    fast_V[:, :dim], fast_U[:, :dim] = V, U
    loss = step.train_batch(fast_V, fast_U, batch, average)
    assert loss == pytest.approx(sgd.train_batch(V, U, batch, average), rel=1e-4)
    assert np.allclose(fast_V[:, :dim], V, atol=2e-4) and np.allclose(fast_U[:, :dim], U, atol=2e-4)
    assert not fast_V[:, dim:].any()


@pytest.mark.parametrize("average", [False, True])
def test_numpy_step_follows_the_checked_gradient(average):
    V, U = np.random.default_rng(0).normal(size=(2, 5, 3))
    inputs, objective = [0, 2, 0], partial(w2v.negative_sampling_loss, U=U, targets=[1], negatives=[3, 3, 1])
    terms = [w2v.window_loss(V, rows, objective) for rows in ([inputs] if average else np.c_[inputs])]
    loss, grad_V, grad_U = map(sum, zip(*terms))
    expected = V - 0.1 * grad_V * (len(inputs) if average else 1), U - 0.1 * grad_U
    assert sgd.step(V, U, np.array(inputs), np.array([1, 3, 3, 1]), np.eye(4)[0], 0.1, average) == pytest.approx(loss)
    assert np.allclose((V, U), expected)


def test_kernel_refuses_ids_outside_the_matrices(toy):
    batch, M = Batches(toy, w2v.Settings()).draw(0, 0), step.padded_zeros(len(toy.vocabulary), 4)
    for bad in (batch._replace(words=batch.words - 1), batch._replace(rows=batch.rows + 1)):
        with pytest.raises(ValueError, match="Word ids"):
            step.train_batch(M, M, bad, False)


def test_windows_stay_in_their_documents_and_the_rate_falls():
    corpus = w2v.Corpus.from_texts([[f"d{n}"] * (1 + n % 7) for n in range(40_000)], 1)
    batches = Batches(corpus, w2v.Settings(threads=1, window=3, epochs=1, subsample=1e-5, learning_rate=0.025))
    drawn = [batches.draw(part, part) for part in range(batches.count)]
    for batch in drawn:
        assert (batch.words[batch.starts] == batch.words).all() and (batch.words[batch.stops - 1] == batch.words).all()
        assert set(np.arange(len(batch.words)) - batch.starts) == {0, 1, 2, 3}
    rates = np.concatenate([batch.rates for batch in drawn])
    assert len(drawn) > 1 and rates[0] == pytest.approx(0.025) and 0 <= rates[-1] < 1e-5 and (np.diff(rates) <= 0).all()
    kept = w2v.keep_probability(corpus.vocabulary.counts, 1e-5) @ corpus.vocabulary.counts
    assert len(rates) == pytest.approx(kept, rel=0.01)


@pytest.mark.parametrize("objective", [*SIGMOID, "softmax"])
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_all_six_models_find_planted_groups(toy, architecture, objective):
    model = train(toy, architecture=architecture, objective=objective, dim=12, window=2, subsample=0, epochs=15, seed=3)
    assert quality.group_score(model.vectors, w2v.datasets.toy_groups()) == 1
    assert len(model.losses) == 15 and model.losses[-1] < model.losses[0]


@pytest.mark.parametrize("objective", SIGMOID)
@pytest.mark.parametrize("count", [2, 3])
def test_more_threads_learn_as_well_as_one(objective, count):
    corpus = w2v.Corpus.from_texts(w2v.datasets.reviews()[::25])
    one, more = (train(corpus, objective=objective, dim=16, threads=n) for n in (1, count))
    assert more.losses[-1] == pytest.approx(one.losses[-1], rel=0.02) and more.V.shape == one.V.shape


def test_handing_back_adds_different_changes_and_damps_equal_ones_in_busy_rows():
    M, shared = np.zeros((2004, 2)), np.array([0, 1, 2, 1999])
    M[shared], M[2000:] = [[1, 0], [1, 0], [0, 0], [1, 0]], [[0, 1], [1, 0], [2, 2], [1, 0]]
    lanes.hand_back(M, shared, np.zeros((4, 2)), 2000)
    assert np.allclose(M[shared], [[1, 1], [1.5, 0], [2, 2], [2, 0]])


@pytest.mark.parametrize("settings", [{}, {"architecture": "cbow", "objective": "hierarchical"}, {"subwords": (3, 4)}])
def test_two_lanes_give_one_result_whichever_goes_first(settings, monkeypatch):
    corpus = w2v.Corpus.from_texts(w2v.datasets.reviews()[::25])
    together = train(corpus, dim=16, epochs=2, **settings).V
    for order in (1, -1):
        monkeypatch.setattr(lanes.Lanes, "both", lambda _, work, order=order: [*map(work, (0, 1)[::order])][::order])
        assert np.array_equal(train(corpus, dim=16, epochs=2, **settings).V, together)


def test_two_lanes_take_the_same_steps_in_numpy():
    corpus = w2v.Corpus.from_texts(w2v.datasets.reviews()[:120])
    fast, slow = (train(corpus, dim=4, epochs=1, compiled=compiled).V for compiled in (True, False))
    assert Batches(corpus, w2v.Settings()).lanes == 2 and np.allclose(fast, slow, atol=1e-3)


def test_review_vectors(vectors):
    assert {"terrible", "horrible"} <= set(dict(vectors.most_similar("awful")))
    assert vectors.analogy("man", "actor", "woman")[0][0] == "actress"


def median_cosine(vectors):
    return np.median(vectors.units @ vectors.units.T)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("objective", SIGMOID)
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_defaults_suit_a_short_text(toy, architecture, objective, seed):
    settings = {"architecture": architecture, "objective": objective, "seed": seed}
    assert quality.group_score(train(toy, **settings).vectors, w2v.datasets.toy_groups()) == 1
    for reviews in (85, 200):  # 20,000 and 47,000 tokens
        assert median_cosine(train(w2v.Corpus.from_texts(w2v.datasets.reviews()[:reviews]), **settings).vectors) < 0.3


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_defaults_suit_the_full_softmax(toy, architecture):
    vectors = train(toy, architecture=architecture, objective="softmax", dim=20).vectors
    assert quality.group_score(vectors, w2v.datasets.toy_groups()) == 1 and median_cosine(vectors) < 0.3


def test_the_default_rate_survives_the_widest_window():
    corpus = w2v.Corpus.from_texts(w2v.datasets.reviews()[::100])
    losses = train(corpus, window=100, epochs=3).losses
    assert losses[-1] < losses[0]


@given(st.integers(2, 10**10), st.sampled_from(ARCHITECTURES))
def test_chosen_settings_fill_only_the_blanks(tokens, architecture):
    given_ = w2v.Settings(architecture, epochs=3, subsample=0, learning_rate=0.5)
    chosen, for_more = (w2v.Settings(architecture).for_corpus(n) for n in (tokens, 2 * tokens))
    assert given_.for_corpus(tokens) == given_
    assert chosen.epochs >= for_more.epochs >= 5 and chosen.subsample >= for_more.subsample >= 0.001


@pytest.mark.downloads("ANALOGIES")
def test_default_cbow_on_analogies():
    runs = [w2v.datasets.review_vectors(architecture="cbow", seed=seed) for seed in range(3)]
    assert np.mean([quality.analogy_score(vectors).score for vectors in runs]) >= 0.22


def test_each_epoch_keeps_its_own_vectors(toy):
    models = list(w2v.train_epochs(toy, w2v.Settings(epochs=2, dim=4)))
    assert not models[0].U.any() and [len(model.losses) for model in models] == [0, 1, 2]
    assert len({model.vectors.matrix.tobytes() for model in models}) == 3
    assert np.array_equal(models[-1].V, train(toy, epochs=2, dim=4).V)


@pytest.mark.parametrize("power", [0, 0.5, 1])
def test_negatives_are_drawn_by_the_noise_power(power):
    corpus = w2v.Corpus.from_texts([["a"] * 9000 + ["b"] * 1000], 1)
    batch = Batches(corpus, w2v.Settings(noise_power=power, subsample=0)).draw(0, 0)
    assert np.mean(batch.rows[:, 1:] == 0) == pytest.approx(9**power / (9**power + 1), abs=0.01)
    assert np.array_equal(batch.rows[:, 0], batch.words) and (batch.labels == [1, 0, 0, 0, 0, 0]).all()


def test_each_epoch_visits_every_part_in_a_new_order(monkeypatch):
    visits, draw = [], Batches.draw
    monkeypatch.setattr(Batches, "draw", lambda self, part, *rest: visits.append(part) or draw(self, part, *rest))
    train(w2v.Corpus.from_texts([["a", "b"] * 300_000]), dim=1, window=1, epochs=2, threads=1)
    first, second = np.reshape(visits, (2, -1)).tolist()
    assert first != second and sorted(first) == sorted(second) == list(range(10))


@pytest.mark.parametrize("module", ["numba.core.typing", "numba.np.arraymath"])  # importing; compiling
def test_stop_during_the_first_run_leaves_training_working(python, module):
    code = f"""
import signal, sys, w2vlib as w2v
class Stop:
    def find_spec(self, name, *_):
        if name == {module!r}:
            sys.meta_path.remove(self)
            signal.raise_signal(signal.SIGINT)
signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Stop())
try:
    w2v.train(w2v.datasets.toy_corpus())
except KeyboardInterrupt:
    print(len(w2v.train(w2v.datasets.toy_corpus(), epochs=2).losses))
"""
    assert python(code).communicate()[0] == "2\n"


def test_a_long_run_keeps_a_moving_loss(toy):
    losses = train(toy, dim=8, epochs=400).losses
    assert len(set(losses)) == 400 and np.mean(losses[-50:]) < np.mean(losses[20:70])


@pytest.mark.parametrize(
    "setting",
    [
        {"dim": 0}, {"dim": 2.5}, {"dim": True}, {"dim": 10**9}, {"window": 0}, {"window": 10**6}, {"epochs": -1},
        {"negatives": 0}, {"subsample": -1}, {"subsample": "a"}, {"subsample": 1e-15}, {"learning_rate": 0},
        {"learning_rate": float("nan")}, {"architecture": "glove"}, {"objective": "nce"}, {"threads": 0},
        {"seed": -1}, {"vector_size": 3}, {"objective": "softmax", "epochs": 10**6},
    ],
)  # fmt: skip
def test_a_bad_setting_is_named(toy, setting):
    with pytest.raises((ValueError, TypeError), match=next(iter(setting))):
        train(toy, **setting)


@pytest.mark.parametrize("objective", [*SIGMOID, "softmax"])
@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_divergence_names_the_rate(toy, architecture, objective):
    with pytest.raises(ValueError, match="learning_rate=1000"):
        train(toy, architecture=architecture, objective=objective, learning_rate=1000)


def test_not_a_corpus():
    with pytest.raises(TypeError, match="Corpus.from_texts"):
        train(["a b c"])
    with pytest.raises(ValueError, match="single word"):
        train(w2v.Corpus.from_texts(["a", "b", "c"], 1))


def test_import_is_light(python):
    code = "import sys, w2vlib; print({'numba', 'sklearn', 'matplotlib', 'ipywidgets', 'pandas'} & set(sys.modules))"
    assert python(code).communicate()[0] == "set()\n"


def test_eight_processes_share_an_empty_cache_and_agree(python, tmp_path):
    code = "import w2vlib as w; print(w.train_cached(w.datasets.toy_corpus(), dim=8).V.tobytes().hex())"
    environments = [os.environ | {"W2VLIB_CACHE": str(tmp_path / "new"), "PYTHONHASHSEED": str(n)} for n in range(8)]
    runs = [python(code, env=environment) for environment in environments]
    assert len({run.communicate()[0] for run in runs}) == 1
    assert [run.returncode for run in runs] == [0] * 8 and len(list((tmp_path / "new").iterdir())) == 1


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("W2VLIB_CACHE", str(tmp_path))
    return tmp_path


def test_cache_is_used_and_keyed(toy, empty_cache, monkeypatch):
    first = w2v.train_cached(toy, dim=4)
    with monkeypatch.context() as patch:
        patch.setattr(word2vec, "train_in_place", None)
        again = w2v.train_cached(toy, dim=4, progress=False)
    assert np.array_equal(first.V, again.V) and np.array_equal(first.U, again.U) and first.losses == again.losses
    w2v.train_cached(toy, dim=4, seed=1)
    w2v.train_cached(w2v.Corpus(toy.vocabulary, toy.ids[::-1].copy(), toy.ends), dim=4)
    read = Path.read_text
    for edited in ("tiles.py", "sgd.py", "huffman.py", "launcher.py"):  # the trainer does not use the last
        monkeypatch.setattr(Path, "read_text", lambda p, name=edited, **k: read(p, **k) + "#" * (p.name == name))
        w2v.train_cached(toy, dim=4)
    assert len(list(empty_cache.iterdir())) == 6


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:999], lambda b: b[:500] + b"oops" + b[504:]])
def test_damaged_cache_entry_is_rebuilt(toy, empty_cache, damage):
    V = w2v.train_cached(toy, dim=4).V
    [path] = empty_cache.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert np.array_equal(w2v.train_cached(toy, dim=4).V, V) and np.array_equal(np.load(path)["V"], V)


def test_unwritable_cache(toy, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("W2VLIB_CACHE", str(tmp_path / "file" / "cache"))
    assert np.array_equal(w2v.train_cached(toy, dim=4).V, train(toy, dim=4).V)


@pytest.mark.parametrize("count", [1, 2])
def test_interrupt_leaves_a_working_kernel_and_no_cache_entry(toy, empty_cache, count):
    before, corpus = train(toy, dim=4).V, w2v.Corpus.from_texts(w2v.datasets.reviews()[::25])
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job starts with it ignored
    threading.Timer(0.3, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        w2v.train_cached(corpus, epochs=500, threads=count)
    assert not list(empty_cache.iterdir()) and np.array_equal(train(toy, dim=4).V, before)


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_loss_is_the_mean_of_one_prediction(toy, architecture):
    [loss] = train(toy, architecture=architecture, negatives=3, epochs=1, learning_rate=1e-9).losses
    assert loss == pytest.approx(4 * np.log(2), rel=1e-4)  # U is still zero, so each of four answers is a coin toss


def test_every_word_of_a_large_vocabulary_can_be_drawn_as_noise():
    table = sampling.noise_table(w2v.noise_distribution(10**6 // np.arange(1, 100_001)))
    assert len(set(table.tolist())) == 100_000


@pytest.mark.parametrize("gone", ["VectorType", "IRBuilder.shuffle_vector"])  # missed on importing; on compiling
def test_a_numba_that_breaks_the_tiles_is_named(python, tmp_path, gone):
    code = f"""
import llvmlite.ir, numba, w2vlib as w2v
del llvmlite.ir.{gone}
try:
    w2v.train(w2v.datasets.toy_corpus())
except RuntimeError as error:
    print(error)
"""
    said = python(code, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)}).communicate()[0]
    assert f"does not work with numba {numba.__version__}" in said and "pip install" in said


@given(st.integers(1, 12), st.integers(0, 99))
def test_no_word_meets_one_draw_of_negatives_twice(window, seed):
    corpus = w2v.Corpus.from_texts([[f"w{n}" for n in range(500)]], 1)
    batch = Batches(corpus, w2v.Settings(window=window, subsample=0, seed=seed)).draw(0, 0)
    draws = list(map(tuple, batch.rows[:, 1:].tolist()))
    assert len(set(draws)) < len(draws) / 3
    assert all(len(set(draws[t : t + 2 * window + 1])) == 2 * window + 1 for t in range(450))
