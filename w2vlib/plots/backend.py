"""matplotlib's SVG backend, less the work that a browser does for itself.

The browser sets the text in its own fonts, so a close estimate of its size is as good as an exact one, and far quicker.
"""

import io
from collections.abc import Callable
from functools import cache
from typing import Any

from matplotlib.backends.backend_mixed import MixedModeRenderer
from matplotlib.backends.backend_svg import FigureCanvasSVG, RendererSVG
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path


@cache
def letters(family: tuple[str, ...], weight: str | int) -> Callable[[str], tuple[float, float, float]]:
    """A function from a letter of this font to its width, and its reach above and below the line, at size 1."""
    font = FontProperties(family=list(family), weight=weight, size=1)

    @cache
    def measure(letter: str) -> tuple[float, float, float]:
        _, height, below = text_to_path.get_text_width_height_descent(letter, font, False)
        bars, between = (text_to_path.get_text_width_height_descent(s, font, False)[0] for s in ("||", f"|{letter}|"))
        return between - bars, height - below, below  # between bars, since a letter is wider than its ink

    return measure


class Renderer(RendererSVG):
    """Measures each letter once, and writes only the groups that have a name."""

    def __init__(self, width: float, height: float, file: Any, dpi: float) -> None:
        blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        super().__init__(width, height, file, image_dpi=dpi, metadata=blank)
        self.named: list[bool] = []  # for each group that is open

    def get_text_width_height_descent(self, s: str, prop: Any, ismath: Any) -> tuple[float, float, float]:
        if ismath or not s:
            return super().get_text_width_height_descent(s, prop, ismath)
        widths, above, below = zip(*map(letters(tuple(prop.get_family()), prop.get_weight()), s))
        size = prop.get_size()
        return size * sum(widths), size * (max(above) + max(below)), size * max(below)

    def _get_font_height_metrics(self, prop: Any) -> tuple[float, ...]:
        """A line's reach above and below, and the gap to the next. Unless told, matplotlib reads the font each time."""
        return tuple(share * prop.get_size() for share in (0.76, 0.24, 0.2))

    def open_group(self, s: str, gid: Any = None) -> None:
        self.named.append(bool(gid))
        if gid:
            super().open_group(s, gid)

    def close_group(self, s: str) -> None:
        if self.named.pop():
            super().close_group(s)


class FigureCanvas(FigureCanvasSVG):
    """What `savefig` looks for in a backend."""

    def print_svg(self, filename: Any, *, bbox_inches_restore: Any = None, **_: Any) -> None:
        dpi, self.figure.dpi = self.figure.dpi, 72  # SVG is measured in points, and `savefig` puts the dpi back
        width, height = self.figure.get_size_inches()
        vectors = Renderer(72 * width, 72 * height, text := io.StringIO(), dpi)
        renderer: Any = MixedModeRenderer(self.figure, width, height, dpi, vectors, None, bbox_inches_restore)
        self.figure.draw(renderer)
        renderer.finalize()
        filename.write(text.getvalue())
