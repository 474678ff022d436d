"""The explorers under a real pointer and keyboard."""

import json
import re

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

import w2vlib as w2v
from tools import lab

MARKUP = ["</svg>", "<img/src=x/onerror=window.hacked=1>", '"$x_$"', "</script><b>'hi'</b>", "电影"]
CELLS = {
    "setup": f"""
import numpy as np, w2vlib as w2v
from w2vlib import explorers
toy, vectors = w2v.datasets.toy_corpus(), w2v.datasets.review_vectors()
odd = w2v.WordVectors({MARKUP!r}, np.eye(5) + 1)
""",
    "steps": "explorers.sgd_steps()",
    "window": "explorers.window()",
    "hover": """
def show(t):
    targets = {f"word {n}": explorers.Target("", {"t": n}, hover=True) for n in range(3)}
    return explorers.View(w2v.plots.attention_weights("abc", t, np.eye(3)[t], ""), f"At {t}.", targets=targets)
explorers.Explorer("hover", show, t=explorers.controls.slider("t", 0, 0, 2))""",
    "network": "explorers.network()",
    "tree": "explorers.tree(w2v.train(w2v.Corpus.from_texts(['a b c d e a b a'], 1), objective='hierarchical'))",
    "neighbours": "explorers.neighbours(vectors)",
    "sweep": "explorers.regularization(w2v.datasets.rotten_tomatoes().smaller(1100), vectors)",
    "odd": "explorers.neighbours(odd, '</svg>')",
    "odd atlas": "explorers.atlas(odd)",
    "atlas": "explorers.atlas(vectors)",
    "replay": "explorers.replay(toy, w2v.datasets.toy_groups(), dim=10, epochs=4)",
    "trainer": "explorers.trainer(w2v.datasets.review_corpus(), 'awful', epochs=200, dim=16)",
}


@pytest.fixture(scope="module")
def page(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("lab")
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code) for code in CELLS.values()])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "a.ipynb")
    with lab.serving(folder) as address, browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        lab.open_notebook(page, address.format("a.ipynb"))
        lab.command(page, "notebook:run-all-cells")
        yield page


@pytest.fixture
def cell(page):
    def find(name):
        output = page.locator(".jp-Cell").nth(list(CELLS).index(name)).locator(".jp-OutputArea")
        output.locator(".w2v-picture:visible").first.evaluate("el => el.scrollIntoView({block: 'center'})")
        return output

    return find


def part(output, name):
    return output.locator(f'[data-target="{name}"]').first


def centre(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


def test_training_can_be_watched_and_stopped(cell):
    output = cell("trainer")
    caption, train = output.locator(".w2v-caption"), output.get_by_role("button", name="Train")
    expect(caption).to_contain_text(re.compile("Run 1 is in epoch ([2-9]|..) of"), timeout=60_000)
    expect(part(output, "run 1 0")).to_be_visible()
    output.get_by_role("button", name="Stop").click()
    expect(caption).to_contain_text("Run 1 was stopped after")
    train.dblclick()
    expect(caption).to_contain_text("Run 2 is in epoch", timeout=60_000)
    output.get_by_role("button", name="Stop").click()
    expect(train).to_be_enabled()
    expect(caption).to_contain_text("Run 2 was stopped")


@pytest.mark.parametrize(("point", "goal"), [(0, [-1.0, 1.25]), (1, [1.5, -0.75])])
def test_a_fast_drag_ends_with_numpys_loss_for_where_the_pointer_stopped(page, cell, point, goal):
    output = cell("steps")
    known = np.array([[1.3, 0.1], [-0.9, 0.6]])  # two vectors that stay put give the picture's scale
    a, b = centre(part(output, "point 2")), centre(part(output, "point 3"))
    pixel = a + (goal - known[0]) * (b - a) / (known[1] - known[0])
    page.mouse.move(*centre(part(output, f"point {point}")))
    page.mouse.down()
    page.mouse.move(*b, steps=25)
    page.mouse.move(*pixel, steps=25)
    page.mouse.up()
    page.wait_for_timeout(1500)
    assert centre(part(output, f"point {point}")) == pytest.approx(pixel, abs=1.5)
    caption = output.locator(".w2v-caption").inner_text().replace("−", "-")
    v, u = np.array(re.findall(r"\((\S+), (\S+)\)", caption), float)
    assert [v, u][point] == pytest.approx(goal, abs=0.02)
    loss = w2v.softmax_loss(v, np.array([u, *known, [0.6, -1.2]]), [0])[0]
    expect(output.locator(".w2v-frame")).to_contain_text(f"J = {loss:.2f}")


def test_the_keyboard_drags_and_plays(page, cell):
    output = cell("steps")
    before = centre(part(output, "point 4"))
    part(output, "point 4").focus()
    for _ in range(2):
        picture = output.locator(".w2v-frame").inner_html()
        page.keyboard.press("ArrowRight")
        expect(output.locator(".w2v-frame")).not_to_have_js_property("innerHTML", picture)
    assert centre(part(output, "point 4"))[0] > before[0] + 6
    output.locator(".widget-play button").first.press("Enter")
    expect(output.locator(".w2v-settings")).to_contain_text(re.compile("steps: [3-9]"))
    output.locator(".widget-play button").first.click()


@pytest.mark.parametrize(
    ("name", "target", "setting"),
    [("window", "word 1", "centre: 1"), ("tree", "leaf 4", "outside: e"), ("sweep", "sweep", "λ: 1 ")],
)
def test_a_click_chooses(cell, name, target, setting):
    part(cell(name), target).click()
    expect(cell(name).locator(".w2v-settings")).to_contain_text(setting)


def test_a_click_goes_to_a_neighbour(cell, vectors):
    part(cell("neighbours"), "bar 1").click()
    expect(cell("neighbours").locator("input[type=text]")).to_have_value(vectors.most_similar("awful")[1][0])


def test_pointing_at_a_score_shows_its_sum(cell):
    output = cell("network")
    part(output, "cell 3 3 0").hover()
    *factors, total = map(
        float, re.findall(r"-?\d\.\d\d", output.locator(".w2v-caption").inner_text().replace("−", "-"))
    )
    assert np.dot(factors[::2], factors[1::2]) == pytest.approx(total, abs=0.02) and len(factors) == 6
    assert part(output, "cell 3 3 0").text_content().strip() == f"{total:.2f}".replace("-", "−")


def test_markup_stays_text(page, cell):
    output = cell("odd")
    for word in MARKUP:
        output.locator("input[type=text]").fill(word)
        expect(output.locator(".w2v-caption")).to_contain_text(f"'{word}' is word number")
        expect(output.locator(".w2v-still")).to_contain_text(f"word: {word}")
        expect(output.locator(".w2v-frame")).to_have_attribute("aria-label", re.compile(re.escape(word)))
        assert all(other[:17] in output.locator(".w2v-frame").text_content() for other in MARKUP)
        assert output.locator(".w2v-still img").evaluate("async img => (await img.decode(), img.naturalWidth)")
    part(output, "bar 0").hover()
    assert output.locator(".w2v-frame").get_attribute("title") in [f"Go to '{word}'" for word in MARKUP]
    atlas = cell("odd atlas")
    atlas.locator("input").fill(MARKUP[1])
    assert sorted(text[5:] for text in atlas.locator("li").all_inner_texts()) == sorted(set(MARKUP) - {MARKUP[1]})
    assert not page.evaluate("window.hacked") and not output.locator("b, mjx-container").count()


def test_the_atlas_searches_zooms_pans_and_gives_true_neighbours(page, cell, vectors):
    output = cell("atlas")

    def view():
        page.wait_for_timeout(200)
        return json.loads(output.locator(".w2v-atlas").get_attribute("data-view"))

    output.locator("input").fill("Paris")
    expect(output.locator("li")).to_have_text(
        [f"{cosine:.2f} {word}" for word, cosine in vectors.most_similar("paris", 8)]
    )
    output.locator("input").fill("new york")
    expect(output.locator("b")).to_contain_text("not on the map")
    middle, start = centre(output.locator("canvas")), view()
    page.mouse.click(*(middle - [0, 8]))
    expect(output.locator("b")).to_have_text(re.compile("Nearest to "))
    page.mouse.wheel(0, -200)
    assert view()["zoom"] == 2 * start["zoom"]
    before = view()
    page.mouse.down()
    page.mouse.move(*(middle + [80, -8]), steps=4)
    page.mouse.up()
    assert view()["x"] < before["x"] and view()["y"] == pytest.approx(before["y"]) and view()["labelled"] > 5


def test_pointing_is_enough_only_where_a_target_asks_for_it(page, cell):
    output = cell("hover")
    for t in (2, 1):
        page.mouse.move(*centre(part(output, f"word {t}")), steps=10)
        expect(output.locator(".w2v-caption")).to_have_text(f"At {t}.")
    output = cell("window")
    before = output.locator(".w2v-settings").text_content()
    page.mouse.move(*centre(part(output, "word 7")), steps=10)
    page.wait_for_timeout(500)
    expect(output.locator(".w2v-settings")).to_have_text(before)


def test_the_replay_plays(cell):
    output = cell("replay")
    output.get_by_role("button", name="Play").click()
    expect(output.locator("img")).to_have_attribute("alt", re.compile("epoch [12]|before"))
    expect(output.locator("img")).to_have_attribute("alt", "The vectors after epoch 4")


def test_pictures_follow_the_dark_theme(page, cell):
    picture = cell("window").locator("svg.w2v-picture")
    expect(picture).to_have_css("filter", "none")
    lab.command(page, "apputils:change-theme", theme="JupyterLab Dark")
    expect(picture).to_have_css("filter", re.compile("invert"), timeout=20_000)
    page.wait_for_timeout(1500)
    canvas = cell("atlas").locator("canvas")
    page.wait_for_timeout(300)
    assert canvas.evaluate("c => c.getContext('2d').getImageData(0, 0, c.width, c.height).data.some(Boolean)")


def test_after_a_kernel_restart_no_dead_control_is_left(page, cell):
    output = cell("window")
    page.evaluate(f"async () => {{ await {lab.KERNEL}.restart() }}")
    expect(output.locator(".w2v-wake")).to_be_visible()
    expect(output.locator(".noUi-handle").first).to_be_hidden()
