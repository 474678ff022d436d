"""Every explorer in real JupyterLab, timed in the browser from the input event to the frame that shows its picture."""

import shutil
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

from playwright.sync_api import Locator, Page

from tools import lab

from .notebooks import NOTEBOOKS
from .timing import heading, row, seconds

# The timer that an animation frame sets runs just after that frame is painted.
WATCH = """el => { window.timed = new Promise((done, fail) => {
  let start;
  setTimeout(() => fail(Error('The gesture did not change the picture.')), 10000);
  for (const kind of ['keydown', 'input', 'pointermove']) el.addEventListener(kind, e => start ??= e.timeStamp, true);
  new MutationObserver(() => requestAnimationFrame(() => setTimeout(() => done(performance.now() - start))))
    .observe(el.querySelector('.w2v-frame'), {childList: true});
}) }"""
PAN = """async canvas => {
  const start = performance.now();
  for (let n = 0; n < 120; n++) {
    canvas.dispatchEvent(new KeyboardEvent('keydown', {key: n % 2 ? 'ArrowLeft' : 'ArrowRight'}));
    await new Promise(requestAnimationFrame);
  }
  return 120000 / (performance.now() - start);
}"""


def gestures(page: Page, explorer: Locator) -> list[float]:
    """Milliseconds for each of twenty drags if it has a point to drag, or else moves of a slider, or typed words.

    The robot finds its control before the clock starts, since its searching would take a core from the explorer.
    """
    explorer.evaluate("el => el.scrollIntoView({block: 'center'})")
    point, handle = explorer.locator('[data-target="point 0"]'), explorer.locator(".noUi-handle").first
    box_to_type_in = explorer.locator("input[type=text]").first
    slides = handle.count() and not explorer.get_by_role("button", name="Train").count()
    page.wait_for_timeout(1000)
    if box := point.count() and point.bounding_box():
        point.hover()
        page.mouse.down()
    times = []
    for n in range(20):
        gesture: Callable[[], None]
        if box:
            gesture = partial(page.mouse.move, box["x"] - 4 * n - 5, box["y"] + n)
        elif slides:
            handle.focus()
            at_start, at_end = (
                handle.get_attribute("aria-valuenow") == handle.get_attribute(f"aria-value{end}")
                for end in ("min", "max")
            )
            gesture = partial(page.keyboard.press, "ArrowRight" if at_start or (n % 2 and not at_end) else "ArrowLeft")
        elif box_to_type_in.count():
            box_to_type_in.select_text()
            gesture = partial(page.keyboard.insert_text, ["song", "music", "boy"][n % 3])
        else:
            explorer.locator("select").last.focus()
            gesture = partial(page.keyboard.press, "ArrowUp" if n % 2 else "ArrowDown")
        explorer.evaluate(WATCH)
        page.wait_for_timeout(50)
        gesture()
        times.append(page.evaluate("window.timed"))
    page.mouse.up()
    return times


def atlas(page: Page) -> None:
    """Run the atlas's cell again, now that its layout is cached, and then pan it."""
    page.locator(".jp-Cell:has(.w2v-atlas) .jp-InputPrompt").click()
    page.locator(".w2v-atlas").evaluate("el => delete el.dataset.view")
    opening = seconds(lambda: lab.command(page, "notebook:run-cell"))
    opening += seconds(lambda: page.wait_for_selector(".w2v-atlas[data-view]"))
    page.locator(".w2v-atlas canvas").scroll_into_view_if_needed()
    row(
        "",
        "atlas",
        f"opens in {opening:.1f} s",
        f"pans at {page.locator('.w2v-atlas canvas').evaluate(PAN):.0f} a second",
    )


def explorers(pattern: str = "*") -> None:
    heading("notebook", "explorer", "median, ms", "slowest, ms")
    medians = []
    with tempfile.TemporaryDirectory() as folder, lab.serving(Path(folder)) as address, lab.chromium() as browser:
        for path in (path for path in NOTEBOOKS if path.match(pattern)):
            shutil.copy(path, folder)
            with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
                lab.open_notebook(page, address.format(path.name))
                lab.command(page, "notebook:run-all-cells")
                page.wait_for_timeout(2000)
                for explorer in page.locator(".w2v-explorer").all():
                    name = explorer.locator(".w2v-frame").get_attribute("aria-label") or ""
                    times = gestures(page, explorer)
                    medians.append(median(times))
                    row(
                        path.name[:2],
                        name.split(" | ")[0][:40].replace("|", "∣"),
                        f"{medians[-1]:.0f}",
                        f"{max(times):.0f}",
                    )
                if page.locator(".w2v-atlas").count():
                    atlas(page)
                lab.shut_down(page)
    row("all", "", f"{median(medians):.0f}", "")
