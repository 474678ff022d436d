"""What every live explorer shares: controls and a pointer in, a picture and a caption out."""

import threading
import uuid
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as widgets
from IPython.display import display
from threadpoolctl import ThreadpoolController

from ..plots.chart import Chart
from ..plots.display import svg
from ..support import Vector
from .controls import in_words, play_button, values
from .page import Picture, still

DRAWING = threading.RLock()  # training draws from its own thread, and matplotlib's style is global
POOLS = ThreadpoolController()  # after a product, NumPy's spare threads spin, and take the core that the browser needs


@dataclass(frozen=True)
class Target:
    """A part of the picture that can be pointed at."""

    tip: str
    click: Mapping[str, Any] | None = None  # the settings that a click chooses
    drag: Callable[[Vector], Mapping[str, Any]] | None = None  # from the pointer's place in the plot to settings
    hover: bool = False  # whether the pointer's arrival is as good as a click

    @property
    def kind(self) -> str:
        """What the pointer can do to it."""
        return "drag" if self.drag else "click" if self.click else "point"


@dataclass(frozen=True)
class View:
    """What an explorer shows for one choice of settings."""

    chart: Chart
    caption: str
    facts: dict[str, Any] = field(default_factory=dict)  # the numbers behind the picture
    targets: Mapping[str, Target] = field(default_factory=dict)  # by the names that the plots give their parts
    ends: Mapping[str, int] = field(default_factory=dict)  # where sliders must now stop
    hint: str = ""  # what to try. It follows the caption, but not in a still picture, where nothing can be tried


class Explorer:
    """Controls above a picture. `show` takes each control's value by name; `play` names a slider to animate."""

    def __init__(self, name: str, show: Callable[..., View], play: str | None = None, **controls: Any) -> None:
        self.name, self.show, self.controls = name, show, controls
        self.view: View | None = None
        self.error: str | None = None
        self.figure: Any = None
        self.picture, self.still_id, self.held = Picture(), f"w2v-{uuid.uuid4().hex[:8]}", False
        self.stills: list[Any] = []
        self.timer: threading.Timer | None = None
        row = [control for control in controls.values() if isinstance(control, widgets.Widget)]
        self.row = widgets.HBox([*([play_button(controls[play])] if play else []), *row])
        self.row.layout.flex_flow = "row wrap"
        self.box = widgets.VBox([self.row, self.picture])
        self.box.add_class("w2v-explorer")
        for control in controls.values():
            control.observe(self.changed, "value")
        self.picture.on_msg(lambda _, message, __: self.pointed(**message))
        self.draw()

    def changed(self, _: object) -> None:
        """A control has moved."""
        if not self.held:
            self.draw()

    def set(self, **settings: Any) -> "Explorer":
        """Move controls from code, as a hand would."""
        ends = self.view.ends if self.view else {}  # a new sentence may be longer, and drawing sets its end again
        self.move({(name, "max"): max(ends[name], settings[name]) for name in ends if name in settings})
        self.move({(name, "value"): value for name, value in settings.items()})
        self.draw()
        return self

    def move(self, changes: Mapping[tuple[str, str], Any]) -> None:
        """Change several (control, attribute) pairs, without a picture for each."""
        self.held = True
        try:
            for (name, attribute), value in changes.items():
                setattr(self.controls[name], attribute, value)
        finally:
            self.held = False

    def pointed(self, target: str, x: float, y: float) -> None:
        """Act on a click or a drag, `x` and `y` points from the picture's top left corner."""
        try:
            if self.view and (part := self.view.targets.get(target)):
                figure = self.figure
                pixel = x * figure.dpi / 72, figure.bbox.height - y * figure.dpi / 72
                place = figure.axes[0].transData.inverted().transform(pixel)
                self.set(**(part.drag(place) if part.drag else part.click or {}))
        finally:
            self.picture.send("ready")

    def settings(self) -> str:
        """The line that says what made the picture."""
        return in_words(self.controls.values())

    def draw(self) -> None:
        """Show the present settings. JupyterLab hides a callback's exception in its log, so show that too."""
        with DRAWING, POOLS.limit(limits=1):
            try:
                view = self.show(**values(self.controls))
                self.move({(name, "max"): end for name, end in view.ends.items()})
                targets = {name: {"tip": t.tip, "kind": t.kind, "hover": t.hover} for name, t in view.targets.items()}
                self.figure = view.chart.draw(self.figure)
                scene = {"svg": svg(self.figure, salt=self.still_id), "targets": targets, "failed": False}
                scene |= {"caption": view.caption, "hint": view.hint, "description": view.chart.titles}
                self.view, self.error = view, None
            except (Exception, KeyboardInterrupt) as error:
                self.view, self.error = None, str(error) or f"Stopped: {type(error).__name__}."
                scene = {"targets": {}, "failed": True, "caption": self.error, "hint": "", "description": ""}
            self.picture.scene = scene | {"settings": self.settings(), "still": self.still_id}
            if self.stills:  # they are hidden for now, so they can wait until the hand is at rest
                if self.timer:
                    self.timer.cancel()
                self.timer = threading.Timer(0.6, self.update_stills)
                self.timer.start()

    def bundle(self) -> dict[str, str]:
        """The still picture, as a notebook stores it."""
        return {"text/html": still(self.picture.scene), "text/plain": repr(self)}

    def update_stills(self) -> None:
        """Bring what would be saved up to date."""
        for handle in self.stills:
            handle.update(self.bundle(), raw=True)

    def _ipython_display_(self) -> None:
        live = {"version_major": 2, "version_minor": 0, "model_id": self.box.model_id}
        with DRAWING:
            display({"application/vnd.jupyter.widget-view+json": live}, raw=True)
            self.stills.append(display(self.bundle(), raw=True, display_id=True))

    def __repr__(self) -> str:
        """With what it shows, or why it cannot, so that nbval notices a broken explorer."""
        return f"<explorer: {self.name}: {self.view.chart.titles if self.view else self.error}>"


def go_there(part: str, words: Iterable[str], control: str = "word", first: int = 0) -> dict[str, Target]:
    """Targets for a list of words, named "`part` n", where a click makes that word the value of `control`."""
    return {f"{part} {n}": Target(f"Go to '{word}'", {control: word}) for n, word in enumerate(words, first)}
