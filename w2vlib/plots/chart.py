"""A chart is one or more plots in a row, on a matplotlib figure that pyplot does not know about."""

import inspect
import io
import math
import textwrap
from collections.abc import Callable
from functools import cached_property, wraps
from typing import Any, NamedTuple

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .display import image, svg
from .style import LETTER, STYLE

SETTINGS: Any = dict(matplotlib.rc_params_from_file(STYLE, use_default_template=False))


class Panel(NamedTuple):
    """A plot that has yet to be drawn, and its size in inches. In a row, panels share the page in proportion."""

    draw: Callable[[Axes], None]
    kind: str
    title: str
    width: float
    height: float


def plot(width: float = 6.4, height: float = 3.3) -> Callable[[Callable[..., None]], Callable[..., Any]]:
    """Turn `draw(ax, ..., title, ...)` into a plot, which draws on `ax=` or else returns a `Chart`."""

    def decorate(draw: Callable[..., None]) -> Callable[..., Any]:
        signature = inspect.signature(draw)

        @wraps(draw)
        def public(*arguments: Any, ax: Axes | None = None, **keywords: Any) -> Any:
            title = signature.bind(ax, *arguments, **keywords).arguments["title"]

            def draw_on(ax: Axes) -> None:
                before = set(ax.texts)
                draw(ax, *arguments, **keywords)
                ax.set_title(title, y=1)
                listed = legend.texts if (legend := ax.get_legend()) else []
                for text in (*set(ax.texts) - before, ax.title, ax.xaxis.label, ax.yaxis.label, *listed):
                    text.set_parse_math(False)  # a typed $ is a dollar sign

            if ax is None:
                return Chart(Panel(draw_on, draw.__name__, title, width, height))
            draw_on(ax)
            return ax

        first, *others = signature.parameters.values()
        parameters = [*others, first.replace(kind=first.KEYWORD_ONLY, default=None)]
        public.__signature__ = inspect.Signature(parameters, return_annotation=Chart)  # type: ignore[attr-defined]
        return public

    return decorate


class Chart:
    """Shows itself in a notebook. Change it through `.ax` or `.figure`, and put two in a row with `left | right`."""

    def __init__(self, *panels: Panel) -> None:
        self.panels = panels

    def __or__(self, other: "Chart") -> "Chart":
        if "figure" in vars(self) | vars(other):
            raise ValueError("Joining would lose your changes to .ax or .figure. Join first, or draw with ax=.")
        return Chart(*self.panels, *other.panels)

    def __repr__(self) -> str:
        return f"<chart: {self.titles}>"

    def _repr_html_(self) -> str:
        return image(svg(self.current()), self.titles)

    @property
    def titles(self) -> str:
        """What the chart shows, in words."""
        return " | ".join(panel.title for panel in self.panels)

    @cached_property
    def figure(self) -> Figure:
        """The matplotlib figure."""
        return self.current()

    @property
    def ax(self) -> Axes:
        """The first panel's matplotlib axes."""
        return self.figure.axes[0]

    def save(self, path: Any, **options: Any) -> None:
        """Write a PNG, PDF or SVG file, as the name says. The `options` are those of matplotlib's `savefig`."""
        self.current().savefig(path, **options)

    def png(self) -> bytes:
        """The chart as the bytes of a PNG file."""
        self.save(file := io.BytesIO(), format="png")
        return file.getvalue()

    def current(self) -> Figure:
        """The figure that was handed out, with any changes, or else a fresh one."""
        return self.figure if "figure" in vars(self) else self.draw()

    def draw(self, old: Figure | None = None) -> Figure:
        """Draw the chart, over the `old` figure if that held the same kinds of plot. Making axes is half the time."""
        wanted, kinds = sum(panel.width for panel in self.panels), str([panel.kind for panel in self.panels])
        width, height, x = min(wanted, 9.2), max(panel.height for panel in self.panels), 0.0
        spans = [panel.width * width / wanted for panel in self.panels]
        top = 0.5 if any(len(panel.title) > span / 0.105 for panel, span in zip(self.panels, spans)) else 0.32
        with matplotlib.rc_context(SETTINGS):
            figure = old if old and old.get_label() == kinds else Figure((width, height), dpi=100)
            figure.set_label(kinds)
            for panel, span, ax in zip(
                self.panels, spans, figure.axes or [figure.add_axes((0, 0, 1, 1)) for _ in spans]
            ):
                wipe(ax)
                add_panel(ax, panel, x, span, top)
                x += span
        return figure


def wipe(ax: Axes) -> None:
    """Remove what was drawn. Unlike `ax.clear`, this keeps the ticks, which are slow to make."""
    for artist in (*ax.lines, *ax.patches, *ax.collections, *ax.texts, *ax.artists, *ax.images):
        artist.remove()
    ax.containers, ax.legend_ = [], None
    ax.relim()
    if not ax.get_xscale() == ax.get_yscale() == "linear":
        ax.set(xscale="linear", yscale="linear")
    ax.set_xlim(0, 1, auto=True)
    ax.set_ylim(0, 1, auto=True)
    ax.set_prop_cycle(None)


def add_panel(ax: Axes, panel: Panel, x: float, span: float, top: float) -> None:
    """Draw in the `span` inches from `x`. Margins are estimated, since matplotlib's own layout doubles the time."""
    width, height = ax.figure.bbox.width / ax.figure.dpi, ax.figure.bbox.height / ax.figure.dpi

    def place(left: float, bottom: float) -> tuple[float, float, float, float]:
        return (x + left) / width, bottom / height, (span - left - 0.2) / width, (height - bottom - top) / height

    ax.set_position(place(0.15, 0.3))
    panel.draw(ax)
    left = 0.15
    if ax.axison:
        rows, columns = (axis.get_majorticklabels() for axis in (ax.yaxis, ax.xaxis))
        left = 0.25 + LETTER * max((len(label.get_text()) for label in rows), default=0) + 0.25 * bool(ax.get_ylabel())
        drops = [LETTER * len(label.get_text()) * math.sin(math.radians(label.get_rotation())) for label in columns]
        bottom = 0.12 + (max(0.22, 0.1 + max(drops)) if drops else 0) + 0.25 * bool(ax.get_xlabel())
        ax.set_position(place(left, bottom))
        ax.xaxis.set_label_coords(0.5, (0.26 - bottom) / inches(ax)[1])
        ax.yaxis.set_label_coords((0.28 - left) / inches(ax)[0], 0.5)
    ax.title.set(text=textwrap.fill(panel.title, int(span / 0.105), max_lines=2), x=(span / 2 - left) / inches(ax)[0])


def inches(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi
