"""What a chart draws: which curve is which, how long a bar is, where an arrow points."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.quiver import Quiver
from matplotlib.textpath import text_to_path

from w2vlib import explorers, plots
from w2vlib.plots import backend, display


def axes(chart):
    return chart.figure.axes[0]


def test_every_series_is_drawn_under_its_own_name_and_style():
    series = {f"run {n}": [n, 2 * n] for n in range(9)}
    lines = axes(plots.lines([1, 2], series, "Title", "x", "y")).lines
    assert {line.get_label(): list(line.get_ydata()) for line in lines} == series
    assert len({(line.get_color(), line.get_linestyle()) for line in lines}) == 9


def test_every_group_of_a_map_is_drawn():
    groups = {str(n): [f"word{n}"] for n in range(10)}
    points = np.random.default_rng(0).normal(size=(10, 2))
    assert np.array_equal(axes(plots.word_map(points, groups, "Title")).collections[0].get_offsets(), points)


def test_the_true_word_pulls_and_the_others_push():
    v, U, error = np.array([1.0, 1]), np.array([[2.0, 0], [0, 3]]), np.array([-0.5, 0.25])
    ax = axes(plots.arrows(v, U, error, ["fly", "i"], "can", "Title"))
    [arrows] = [artist for artist in ax.collections if isinstance(artist, Quiver)]
    assert np.column_stack([arrows.U, arrows.V]).tolist() == [[1, 0], [0, -0.75], [1, -0.75]]
    assert (arrows.get_offsets() == v).all()
    assert [to_hex(colour).upper() for colour in arrows.get_facecolor()[:2]] == [plots.OUTSIDE, plots.NEGATIVE]


def test_a_heat_map_writes_each_number_in_its_own_cell():
    ax = axes(plots.heat_map(np.array([[1, 2], [3, -4]]), "ab", "cd", "Title", form="d"))
    texts = [*ax.texts, *ax.get_xticklabels(), *ax.get_yticklabels()]
    places = {text.get_text(): text.get_position() for text in texts}
    assert places["2"] == (places["d"][0], places["a"][1]) and places["−4"] == (places["d"][0], places["b"][1])


def test_a_chart_tells_nbval_its_titles():
    assert repr(plots.bars({"a": 1}, "Left", "x") | plots.bars({"a": 1}, "Right", "x")) == "<chart: Left | Right>"


def test_a_misspelt_choice_is_refused():
    with pytest.raises(ValueError, match="'sofmax'"):
        explorers.sgd_steps("sofmax")
    with pytest.raises(ValueError, match="log must be"):
        plots.lines([1], {"a": [1]}, "Title", "x", "y", log="both").png()


def test_a_plot_draws_on_the_callers_axes():
    left, right = Figure().subplots(1, 2)
    assert plots.bars({"a": 2, "b": -1}, "Mine", "x", ax=right) is right
    assert [bar.get_width() for bar in right.patches] == [2, -1] and right.get_title() == "Mine" and not left.patches


def test_what_is_added_to_a_chart_is_shown_and_saved(tmp_path):
    chart = plots.lines([1, 2], {"a": [1, 2]}, "Title", "x", "y")
    chart.ax.text(1, 1, "my note")
    chart.save(tmp_path / "a.svg")
    assert "my note" in (tmp_path / "a.svg").read_text() and ">my note<" in display.svg(chart.current())
    with pytest.raises(ValueError, match="lose your changes"):
        chart | chart


@pytest.mark.parametrize("values", [{"a": 3, "b": -1}, {"a": 1}, {"a": -2}])
def test_a_label_that_points_both_ways_stands_under_zero(values):
    assert sum(plots.bars(values, "Title", "← he   she →").ax.get_xlim()) == pytest.approx(0)


@given(st.text(max_size=12) | st.sampled_from(["</svg>", "$x_$", '"><b>', "&amp;", "\0"]))
def test_any_word_stays_text_in_a_picture(word):
    chart = plots.bars({f"a{word}z": 1}, word, word) | plots.heat_map(np.eye(1), [word], [word], "", word, word)
    picture = ElementTree.fromstring(display.svg(chart.figure))
    assert f"a{word}z" in list(picture.itertext()) or not word.isprintable()


@given(st.text("abcdefgijlmpwWT 0123456789.−", min_size=4, max_size=20), st.sampled_from(["normal", "bold"]))
def test_a_text_is_measured_nearly_as_its_font_would_set_it(text, weight):
    font, text = FontProperties(size=11, weight=weight), f"n{text}n"
    width, *heights = backend.Renderer(1, 1, io.StringIO(), 72).get_text_width_height_descent(text, font, False)
    true_width, *true_heights = text_to_path.get_text_width_height_descent(text, font, False)
    assert width == pytest.approx(true_width, rel=0.15) and heights == pytest.approx(true_heights, abs=0.05)


def test_a_students_own_figure_is_cropped_to_what_it_shows():
    figure = Figure((10, 10))
    figure.add_axes((0, 0, 0.2, 0.2)).set_title(r"mine, $x^2$")
    picture = ElementTree.fromstring(display.svg(figure, "tight"))
    assert 144 < float(picture.attrib["width"].removesuffix("pt")) < 220 and figure.dpi == 100
