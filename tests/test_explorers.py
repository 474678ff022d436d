import base64
import gzip
import itertools
import json
import re

import ipywidgets as widgets
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import w2vlib as w2v
from w2vlib import explorers, plots, recurrent
from w2vlib.vectors import layout

GROUPS = w2v.datasets.toy_groups()


def descending(ranking):
    return len(ranking) > 0 and all(a[1] >= b[1] for a, b in itertools.pairwise(ranking))


# What must hold of each explorer's facts `f`, wherever its controls `c` stand.
LAWS = {
    "one_hot": lambda f, c: (f["X"].sum(axis=1) == 1).all() and f["X"][min(c["position"], len(f["X"]) - 1), f["row"]],
    "counting": lambda f, c: descending(f["nearest"]) and 0 < f["kept"] <= 1 and c["word"] not in dict(f["nearest"]),
    "window": lambda f, c: len(f["outside"]) <= 2 * c["m"] and f["centre"] in w2v.tokenize(c["sentence"]),
    "network": lambda f, c: f["y_hat"].sum() == pytest.approx(1),
    "softmax_steps": lambda f, c: (f["dot"] > -0.28) == (c["steps"] > 0) and f["loss"] > 0,
    "negative_steps": lambda f, c: (f["dot"] > -0.28) == (c["steps"] > 0) and f["loss"] > 0,
    "gradient_check": lambda f, c: (f["error"] < 1e-6) == (c["bug"] == "no bug" and 1e-8 < c["size"] < 1e-2),
    "missing_word": lambda f, c: (
        descending(f["guesses"]) and len(f["context"]) == len(w2v.tokenize(c["sentence"] or "a " * 7)) - 1
    ),
    "noise": lambda f, c: len(f["negatives"]) == c["k"] and (f["top ten"] < 0.001) == (c["power"] == 0),
    "tree": lambda f, c: (
        sum(f["chances"].values()) == pytest.approx(1) and f["turns"].prod() == f["chances"][c["word"]]
    ),
    "neighbours": lambda f, c: descending(f["nearest"]) and len(f["nearest"]) == c["topn"],
    "analogy": lambda f, c: descending(f["answers"]) and (c["b"] in dict(f["answers"])) != c["exclude"],
    "review": lambda f, c: not len(f["shares"]) or w2v.sigmoid(f["shares"].sum()) == pytest.approx(f["chances"][1]),
    "regularization": lambda f, c: f["train"] > 0.5 and (abs(f["weights"]).max() < 0.1) == (c["strength"] == 1000),
    "word_order": lambda f, c: len(f["average"]) == len(f["recurrent"]) and 0 < f["recurrent"][-1] < 1,
}


@pytest.fixture(scope="module")
def built(toy, task, vectors):
    classifier = w2v.sweep(task, vectors, [1]).classifier
    tiny = w2v.Corpus.from_texts(["the cat eats fish", "the dog barks"], 1)
    cbow = w2v.train(w2v.Corpus.from_texts(w2v.datasets.reviews()[::50]), architecture="cbow", dim=16)
    return {
        "one_hot": explorers.one_hot(),
        "counting": explorers.counting(toy, ["cat", "piano"], ["the", "plays"]),
        "window": explorers.window(),
        "network": explorers.network(),
        "softmax_steps": explorers.sgd_steps(),
        "negative_steps": explorers.sgd_steps("negative"),
        "gradient_check": explorers.gradient_check(),
        "missing_word": explorers.missing_word(cbow),
        "noise": explorers.noise(w2v.Vocabulary(vectors.words, 10**6 // np.arange(1, len(vectors) + 1))),
        "tree": explorers.tree(w2v.train(tiny, objective="hierarchical", dim=3, subsample=0, epochs=50)),
        "neighbours": explorers.neighbours(vectors),
        "analogy": explorers.analogy(vectors),
        "review": explorers.review({"a": (classifier, vectors), "b": (classifier, vectors)}, task.classes),
        "regularization": explorers.regularization(task.smaller(1200), vectors),
        "word_order": explorers.word_order(classifier, recurrent.train_recurrent(task.train, vectors, 8, 1)),
    }


@pytest.fixture
def get(built):
    """Hand out explorers, and put their controls back afterwards."""
    taken = []

    def take(name):
        taken.append((built[name], explorers.controls.values(built[name].controls)))
        return built[name]

    yield take
    for explorer, start in reversed(taken):
        explorer.set(**start)


def assert_lawful(name, explorer):
    assert explorer.error is None
    fresh = plots.display.svg(explorer.view.chart.draw(), salt=explorer.still_id)
    assert explorer.picture.scene["svg"] == fresh, "something of an earlier picture is left"
    assert LAWS[name](explorer.view.facts, explorers.controls.values(explorer.controls))
    assert all(f'data-target="{target}"' in explorer.picture.scene["svg"] for target in explorer.view.targets)


def extremes(control):
    if isinstance(control, widgets.IntSlider):
        return [control.min, control.max]
    if isinstance(control, widgets.SelectionSlider):
        return [control.options[0][1], control.options[-1][1]]
    if isinstance(control, widgets.Dropdown):
        return control.options
    return [not control.value] if isinstance(control, widgets.Checkbox) else []


@pytest.mark.parametrize("name", LAWS)
def test_every_control_at_its_extremes(get, name):
    explorer = get(name)
    pictures = {explorer.picture.scene["svg"]}
    for key, control in explorer.controls.items():
        start = control.value
        for value in extremes(control):
            assert_lawful(name, explorer.set(**{key: value}))
            pictures.add(explorer.picture.scene["svg"])
        explorer.set(**{key: start})
    assert len(pictures) > 1 or name == "review"  # whose two models are the same here


TYPED = [
    ("one_hot", "sentence"), ("window", "sentence"), ("missing_word", "sentence"), ("review", "sentence"),
    ("word_order", "sentence"), ("neighbours", "word"), ("analogy", "a"), ("analogy", "b"), ("analogy", "c"),
]  # fmt: skip


@pytest.mark.parametrize(("name", "key"), TYPED)
def test_typed_text_stays_text(get, name, key):
    explorer = get(name)
    for typed in ("<b>hi</b> there", "$x_$ film", "😀", "电影 good", "", "word " * 5000, "a" * 900):
        explorer.set(**{key: typed})
        assert not re.search(r"<b>|>[^<]*\$x_\$", explorer.bundle()["text/html"])
        if explorer.error is None:
            assert_lawful(name, explorer)
        else:
            causes = ("vocabulary", "Type ", "limit is", "no file or folder", "too long")
            assert any(cause in explorer.error for cause in causes)
            assert explorer.error == explorer.picture.scene["caption"]


def test_awkward_words_break_no_plot():
    vectors = w2v.WordVectors(["$x_$", "<b>hi</b>", "😀", r"$\frac$"], np.eye(4) + 1)
    explorer = explorers.neighbours(vectors, "$x_$")
    assert explorer.error is None and len(explorer.view.facts["nearest"]) == 3


def test_errors_name_their_cause_and_then_clear(get):
    explorer = get("neighbours").set(word="wondreful")
    assert "Did you mean 'wonderful'?" in explorer.error and explorer.picture.scene["failed"]
    assert explorer.set(word=" Wonderful ").error is None
    assert "it is 2 words" in explorer.set(word="new york").error
    assert "zero vector" in get("review").set(sentence="qqqq").view.caption


@pytest.mark.parametrize("typed", ["😡😡😡", "terrrrible"])
def test_classifier_explorers_say_why_they_have_no_verdict(get, typed):
    view = get("review").set(sentence=typed).view
    assert list(view.facts["chances"]) == [0.5, 0.5] and "No verdict" in view.chart.panels[0].title
    for message in (view.caption, get("word_order").set(sentence=typed).error):
        assert f"No word of '{typed}'" in message and "share of the training set" in message


def test_shuffling_moves_only_the_recurrent_verdict(get):
    before, after = (get("word_order").set(shuffle=n).view.facts for n in (0, 1))
    assert before["average"][-1] == pytest.approx(after["average"][-1])
    assert before["recurrent"][-1] != pytest.approx(after["recurrent"][-1])
    before, after = (get("missing_word").set(shuffle=value).view.facts for value in (False, True))
    assert before["context"] != after["context"] and before["guesses"] == after["guesses"]


def test_what_the_lessons_say_you_will_see(get):
    stepper = get("softmax_steps")
    dots = [stepper.set(steps=steps).view.facts["dot"] for steps in (0, 1, 2, 3, 10, 39, 40)]
    assert dots == sorted(set(dots))
    stepper = get("negative_steps")
    start, pushed, free = (stepper.set(steps=n, k=k).view.facts["scores"][1] for n, k in [(0, 2), (40, 2), (40, 0)])
    assert pushed < start < free
    assert get("network").set(steps=100).view.facts["y_hat"][3] == pytest.approx(0.5, abs=0.03)
    gaps = get("gradient_check").set(bug="repeated word counted once").view.facts["gaps"]
    assert list(np.flatnonzero(gaps.max(axis=1) > 1e-6)) == [3]
    memorised = get("regularization").set(size=100, features="random vectors", strength=0.001).view.facts
    assert memorised["train"] == 1 and memorised["dev"] < 0.58


def test_labels_of_crowded_points_do_not_overlap():
    words = [word for group in GROUPS.values() for word in group]
    points = np.repeat(np.random.default_rng(0).normal(size=(5, 2)), 6, axis=0)
    figure = plots.word_map(points, words, "Title").figure
    figure.draw_without_rendering()
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert not any(a.padded(-1).overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_the_steppers_caption_gives_the_true_pairs_dot_and_distance(get):
    assert "u · v = −0.29 and the distance from u to v is 1.55" in get("softmax_steps").view.caption


@pytest.mark.parametrize(
    ("name", "slider"), [("one_hot", "position"), ("window", "position"), ("missing_word", "hole")]
)
def test_a_slider_stops_at_the_sentences_end(get, name, slider):
    control = get(name).set(sentence="a good film").controls[slider]
    assert control.max == 2 and get(name).set(sentence="a good film at last").controls[slider].max == 4


def test_the_hidden_word_waits_to_be_revealed(get):
    explorer = get("missing_word").set(hole=6)
    words = [text.get_text() for text in explorer.view.chart.ax.texts]
    assert "money" not in f"{words} {explorer.view.caption} {explorer.settings()} {explorer.controls['sentence'].value}"
    assert "'money'" in explorer.set(reveal=True).view.caption


def test_a_long_reviews_bars_add_up_on_one_scale(vectors, task):
    noise = w2v.random_vectors(vectors)
    models = {
        name: (w2v.sweep(task.smaller(300), v, [0.1]).classifier, v) for name, v in [("a", vectors), ("b", noise)]
    }
    explorer = explorers.review(models, task.classes, "a charming and funny film with a dull ending")
    assert len({explorer.set(model=name).view.chart.figure.axes[1].get_xlim() for name in models}) == 1
    view = explorer.set(sentence=" ".join(vectors.words[:30])).view
    assert f"{sum(size for _, size in view.facts['bars']):+.2f}" in view.caption and len(view.facts["bars"]) == 12


def test_a_picture_says_which_settings_made_it(get):
    assert "centre: 2 · radius m: 3" in get("window").set(position=2, m=3).bundle()["text/html"]


def test_a_drag_goes_on_from_the_picture_as_it_stands(get):
    explorer = get("softmax_steps").set(steps=5)
    scores = explorer.view.facts["scores"]
    explorer.set(**explorer.view.targets["point 1"].drag(np.array([0.0, 99])))
    assert explorer.controls["steps"].value == 0 and explorer.controls["start"].value[1] == [0, 1.6]
    assert explorer.view.facts["scores"][1:] == pytest.approx(scores[1:])


def again(trainer, **settings):
    trainer.set(**settings).button.click()
    return trainer.wait()


def test_runs_stand_side_by_side_under_their_own_settings(toy):
    trainer = explorers.trainer(toy, "cat", dim=8, epochs=3).wait().set(dim=4).set(word="dog")
    assert "Press Train" in trainer.view.caption and "d: 8" in trainer.settings() and trainer.model.settings.dim == 8
    for dim in (4, 16, 32):
        assert np.array_equal(again(trainer, dim=dim).vectors.matrix, w2v.train(toy, dim=dim, epochs=3).V)
    notes = [ax.texts[0].get_text() for ax in trainer.view.chart.figure.axes[1:]]
    assert [re.search(r"d\s(\d+)", note)[1] for note in notes] == ["4", "16", "32"]
    assert (
        trainer.view.facts["nearest"] == trainer.vectors.most_similar("dog", 7) and "Press" not in trainer.view.caption
    )
    assert "'Darcy' is not in the vocabulary" in trainer.set(word="Darcy").view.caption


def test_a_failed_run_gives_no_vectors(toy):
    trainer = again(explorers.trainer(toy, epochs=2).wait(), learning_rate=1000)
    assert "Run 2 failed" in trainer.set(word="dog").view.caption
    with pytest.raises(ValueError, match="learning_rate=1000 is too large"):
        trainer.vectors.save("never.txt")


def test_a_typed_path(tmp_path):
    (tmp_path / "<b>.txt").write_text("a few words")
    trainer = explorers.own_text(f'"{tmp_path / "<b>.txt"}"').wait()
    assert "min_count=3" in trainer.view.caption and "<b>" not in trainer.bundle()["text/html"]
    assert again(trainer, min_count=1).vectors.words == ["a", "few", "words"]


def unpacked(explorer):
    return json.loads(gzip.decompress(base64.b64decode(re.search('data-packed="(.*?)"', explorer._repr_html_())[1])))


def test_the_replay_goes_from_noise_to_groups(toy):
    frames = unpacked(explorers.replay(toy, GROUPS, dim=10, window=2, subsample=0, epochs=10))["frames"]
    shares = [int(frame["caption"].split("%")[0]) for frame in frames]
    assert len(shares) == 11 and shares[0] < 50 and shares[-1] == 100


def test_the_atlas_has_true_neighbours_and_keeps_many_close(vectors):
    data = unpacked(explorers.atlas(vectors))
    places = np.column_stack([data["x"], data["y"]])
    assert data["words"][:10_000] == vectors.words[:10_000] and len(places) == 10_000
    kept = []
    for i in range(0, 10_000, 97):
        assert {data["words"][j] for j in data["neighbours"][i]} == set(dict(vectors.most_similar(vectors.words[i], 8)))
        kept.append(data["neighbours"][i][0] in np.argsort(np.linalg.norm(places - places[i], axis=1))[:100])
    assert np.mean(kept) > 0.25  # by chance it would be 0.01


@given(st.integers(2, 80), st.integers(1, 3), st.integers(0, 9))
def test_any_vectors_have_a_layout(size, dim, seed):
    units = np.random.default_rng(seed).integers(-1, 2, (size, dim)).astype(np.float32)  # with ties and zero rows
    _, cosines = layout.nearest_rows(units, units, 1)
    assert np.array_equal(cosines[:, 0], (units @ units.T - 99 * np.eye(size)).max(axis=1))
    assert np.isfinite(layout.lay_out(units)).all()


def test_only_the_live_picture_asks_to_be_touched(get):
    explorer = get("neighbours")
    assert "Click a neighbour" in explorer.picture.scene["hint"]
    assert explorer.view.caption[7:] in explorer.bundle()["text/html"] and "Click" not in explorer.bundle()["text/html"]
