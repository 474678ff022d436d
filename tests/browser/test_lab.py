"""Every notebook in real JupyterLab: run it, work each explorer, save, restart the server and open it again."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tools import lab

NOTEBOOKS = sorted(Path(__file__).parents[2].glob("notebooks/*.ipynb"))
PROJECTOR = {"viewport": {"width": 853, "height": 480}, "device_scale_factor": 1.5}  # 1280 × 720 at 150%


def operate(explorer):
    """From the keyboard: move a slider one notch, or failing that use a menu or type a word."""
    handle = explorer.locator(".noUi-handle").first
    trains = explorer.get_by_role("button", name="Train").count()  # its sliders wait for that button
    if trains and explorer.locator("input[type=text]").count():
        explorer.locator("input[type=text]").fill("boy")
    elif handle.count() and not trains:
        at_end = handle.get_attribute("aria-valuenow") == handle.get_attribute("aria-valuemax")
        handle.press("ArrowLeft" if at_end else "ArrowRight")
    elif explorer.locator("select").count():
        explorer.locator("select").last.press("ArrowDown")
    else:
        explorer.locator("input[type=text]").first.fill("boy")


def assert_pictures_and_no_errors(page, count):
    expect(page.locator(".w2v-still img:visible, .w2v-atlas .w2v-picture, .w2v-replay .w2v-picture")).to_have_count(
        count
    )
    assert page.evaluate("[...document.querySelectorAll('img.w2v-picture')].every(img => img.naturalWidth && img.alt)")
    for output in page.locator(".jp-OutputArea:has(.w2v-picture)").all():
        output.scroll_into_view_if_needed()  # what is far off screen has no text yet
        assert not re.search("model not found|Error displaying|Loading widget|untrusted", output.inner_text())


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.stem)
def test_notebook(browser, tmp_path, path):
    count = path.read_text(encoding="utf-8").count("<explorer: ")
    shutil.copy(path, tmp_path)
    with lab.serving(tmp_path) as address, browser.new_page(**PROJECTOR) as page:
        lab.open_notebook(page, address.format(path.name))
        assert_pictures_and_no_errors(page, count)

        lab.command(page, "notebook:run-all-cells")
        expect(page.locator(".w2v-live, .w2v-atlas:has(canvas), .w2v-replay:has(input)")).to_have_count(
            count, timeout=30_000
        )
        assert page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts() == []
        assert page.locator("[data-mime-type='application/vnd.jupyter.error']").all_inner_texts() == []
        assert page.locator("mjx-merror, [data-mjx-error], .w2v-still:visible, .w2v-error").count() == 0
        prose = " ".join(page.locator(".jp-MarkdownCell .jp-RenderedMarkdown").all_text_contents())
        assert re.findall(r".{0,30}(?:\$|\\[a-z]{2,}).{0,30}", prose) == []

        settings = []
        for explorer in page.locator(".w2v-explorer").all():
            explorer.scroll_into_view_if_needed()
            before = explorer.locator(".w2v-frame").inner_html()
            operate(explorer)
            expect(explorer.locator(".w2v-frame")).not_to_have_js_property("innerHTML", before, timeout=30_000)
            settings.append(explorer.locator(".w2v-settings").text_content())
        room = page.locator(".jp-NotebookPanel-notebook").bounding_box()["height"]
        for explorer in page.locator(".w2v-explorer, .w2v-atlas, .w2v-replay").all():
            assert explorer.bounding_box()["height"] <= room, "controls and picture must fit on one screen"
        expect(page.locator(".w2v-still")).to_contain_text(settings)
        lab.command(page, "docmanager:save")

    with lab.serving(tmp_path) as address, browser.new_page(**PROJECTOR) as page:
        lab.open_notebook(page, address.format(path.name))
        page.wait_for_timeout(1000)  # the widget manager gives up on the old widgets only after asking the kernel
        assert_pictures_and_no_errors(page, count)
        expect(page.locator(".w2v-still")).to_contain_text(settings)
        expect(page.locator(".w2v-still .w2v-wake:visible")).to_have_count(len(settings))
