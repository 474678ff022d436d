"""From a figure to a picture on the page: vector graphics, in the browser's own fonts, in either theme."""

import base64
import html
import io
import re
import warnings
from typing import Any

import matplotlib
from matplotlib.figure import Figure

# In a dark theme (JupyterLab's, VS Code's, Colab's, the book's), swap light for dark and keep every hue.
THEME = (
    '<style>:is([data-jp-theme-light="false"], .vscode-dark, [theme="dark"], [data-theme="dark"]) .w2v-picture'
    " {filter: invert(0.933) hue-rotate(180deg)} .w2v-picture {max-width: 100%; height: auto}"
    # A widget whose kernel has gone leaves only an error message. The picture after it says all that is needed.
    " .jp-OutputArea:has(.w2v-picture) .jp-OutputArea-output.lm-Panel:not(:has(*)) {display: none}</style>"
)


def svg(figure: Figure, crop: str | None = None, salt: str = "") -> str:
    """The figure as an SVG element, whose text is still text. Give each on one page its own `salt`."""
    file = io.StringIO()
    settings: Any = {"svg.fonttype": "none", "svg.hashsalt": salt, "font.sans-serif": ["DejaVu Sans", "Verdana"]}
    with matplotlib.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph|Matplotlib currently does not")  # the browser has them
        figure.savefig(file, format="svg", bbox_inches=crop, backend="module://w2vlib.plots.backend")
    text = file.getvalue().replace('<g id="@', '<g data-target="').replace("<text ", '<text xml:space="preserve" ')
    # matplotlib's one style rule would apply to the whole page, and make the browser restyle all of it.
    text = re.sub("<style.*?</style>", "", text, count=1).replace("<svg ", '<svg stroke-linejoin="round" ', 1)
    return re.sub(
        "[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text[text.index("<svg") :]
    )  # XML forbids these


def image(picture: str, description: str) -> str:
    """HTML that shows an SVG picture, even in a notebook that is not yet trusted."""
    address = "data:image/svg+xml;base64," + base64.b64encode(picture.encode()).decode()
    return f'{THEME}<img class="w2v-picture" alt="{html.escape(description)}" src="{address}">'
