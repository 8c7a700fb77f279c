"""Charts as plain Plotly data, in the house style. assets/chart.js draws them.

A colour is a name from the palette in assets/theme.css, such as `blue`, `ink` or `muted`. In raw Plotly
data write it as `@blue`, or `@blue/30` for 30% opacity, and the browser fills in the theme's.
"""

import html
import math
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import lru_cache
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from core.rules.games import GameRule
from ui.host.scripts import run_script
from ui.kit.blocks import sources_address
from ui.kit.shapes import shapes_like, symbol_shape
from ui.kit.text import amount, number, percent
from ui.kit.visit import visit

Weight = Literal["reality", "yours", "other"]
Side = Literal["left", "right", "over"]

_WIDTHS = {"reality": 4.5, "yours": 3, "other": 1.6}
# Colour is never the only cue: each of the thinner lines has a pattern of its own.
_DASHES = ("solid", "6px,3px", "2px,2px", "9px,3px,2px,3px", "12px,4px", "2px,2px,2px,6px")
_LABEL_SIDES: dict[Side, dict[str, Any]] = {
    "left": {"xanchor": "right", "xshift": -8, "bgcolor": "@paper/75"},
    "right": {"xanchor": "left", "xshift": 8, "bgcolor": "@paper/75"},
    "over": {"xanchor": "center", "bgcolor": "@paper"},
}


def plotly_text(text: str) -> str:
    """Text for Plotly, which reads a subset of HTML."""
    return html.escape(text, quote=False)


def plotted(values: ArrayLike) -> list[Any]:
    """Numbers as JSON holds them, with a gap for each that is not finite. Text passes through as text."""
    array = np.asarray(values)
    if array.dtype.kind in "US":
        return [plotly_text(text) for text in array.tolist()]
    short = np.where(np.abs(array) > 1e-2, np.round(array, 6), array)
    listed: list[Any] = np.where(np.isfinite(array), short, None).tolist()  # type: ignore[call-overload]
    return listed


@dataclass(frozen=True)
class Axis:
    """An axis, which names its unit. A `percent` axis takes chances from 0 to 1. `range` is in data values."""

    title: str
    unit: str = ""
    range: tuple[float, float] | None = None
    _: KW_ONLY
    percent: bool = False
    log: bool = False
    decimals: int = 1
    ticks: Mapping[float, str] | None = None

    def text(self, value: float | str) -> str:
        if isinstance(value, str):
            return value
        if math.isnan(value):
            return ""
        if self.percent:
            return percent(value)
        return amount(value, self.unit, self.decimals) if self.unit else number(value, self.decimals)

    def layout(self) -> dict[str, Any]:
        title = f"{self.title} ({self.unit})" if self.unit else self.title
        layout: dict[str, Any] = {"title": {"text": plotly_text(title)}, "hoverformat": ",.4~r"}
        if self.percent:
            layout |= {"tickformat": ".3~%", "hoverformat": ".1%"}
        elif self.unit:
            unit = plotly_text(self.unit).replace("%", "&#37;")  # this text is a template
            layout["unifiedhovertitle"] = {"text": f"%{{x:,.4~r}} {unit}"}
        if self.log:
            layout["type"] = "log"
        if self.range:
            layout["range"] = plotted(np.log10(self.range) if self.log else self.range)
        if self.ticks:
            layout |= {
                "tickvals": list(self.ticks),
                "ticktext": [plotly_text(text) for text in self.ticks.values()],
            }
        return layout


def chance_axis(title: str) -> Axis:
    """From never to always, with room for a line that runs along either."""
    return Axis(
        title, range=(-0.015, 1.02), percent=True, ticks={part / 4: f"{25 * part}%" for part in range(5)}
    )


# A slider leaves most curves as they were, and putting them into words is most of a chart's cost.
@lru_cache(maxsize=128)
def _readings(axis: Axis, values: tuple[float, ...]) -> tuple[str, ...]:
    return _plotly_texts(tuple(map(axis.text, values)))


@lru_cache(maxsize=128)
def _plotly_texts(texts: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(map(plotly_text, texts))


@dataclass
class Chart:
    """A chart that makes its point in its title, and names its source. `layout` is raw Plotly."""

    title: str
    x: Axis
    y: Axis
    source: str
    _: KW_ONLY
    height: int = 380
    layout: dict[str, Any] = field(default_factory=dict)
    traces: list[dict[str, Any]] = field(default_factory=list)
    legend: list[dict[str, Any]] = field(default_factory=list)
    shapes: list[dict[str, Any]] = field(default_factory=list)
    annotations: list[dict[str, Any]] = field(default_factory=list)
    moving_shapes: list[dict[str, Any]] = field(default_factory=list)

    @contextmanager
    def moving(self) -> Iterator[None]:
        """The lines and bands added inside move with a control."""
        first = len(self.traces)
        yield
        self.redraw_quickly(self.traces[first:])

    def redraw_quickly(self, traces: Sequence[dict[str, Any]]) -> None:
        """Have shapes stand in for these lines and bands, until hover needs the traces. The axes need ranges."""
        self.moving_shapes += shapes_like(traces)
        for trace in traces:
            trace["moves"] = True

    def redraw_all_quickly(self) -> None:
        """For a chart whose every line may change with a control."""
        if self.x.range and self.y.range:
            lines = (trace for trace in self.traces if trace.get("mode") == "lines")
            self.redraw_quickly([line for line in lines if "moves" not in line])

    def add(
        self, name: str, x: ArrayLike, y: ArrayLike, *, texts: Sequence[str] | None = None, **raw: Any
    ) -> None:
        """Any trace. Hover reads `texts`, or else each y as its axis prints it."""
        trace: dict[str, Any] = {"name": plotly_text(name), "x": plotted(x), "y": plotted(y)}
        if raw.get("hoverinfo") != "skip":
            if texts:
                hover = _plotly_texts(tuple(texts))
            else:
                hover = _readings(replace(self.y, range=None, ticks=None), tuple(np.asarray(y).tolist()))
            trace |= {"hovertext": hover, "hovertemplate": "%{hovertext}"}
        self.traces.append(trace | raw)

    def key(
        self, name: str, colour: str, shape: str = "box", *, reading: str = "", tag: str = "", **line: Any
    ) -> None:
        """An entry in the legend, whose `reading` is its value at the mark. assets/messages.d.ts lists the shapes."""
        self.legend.append(
            {"name": name, "colour": colour, "shape": shape, "reading": reading, "tag": tag, **line}
        )

    def line(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = "reality",
        weight: Weight = "other",
        *,
        steps: Literal["hv", "vh", "hvh"] | None = None,
        dash: str | None = None,
        reading: str = "",
        tag: str = "",
        texts: Sequence[str] | None = None,
    ) -> None:
        """A curve. With `steps="hv"`, each y holds from its x until the next."""
        width = _WIDTHS[weight]
        thin = sum(key.get("width") == _WIDTHS["other"] for key in self.legend)
        dash = dash or (_DASHES[thin % len(_DASHES)] if weight == "other" else "solid")
        style = {"color": f"@{colour}", "width": width, "dash": dash, "shape": steps or "linear"}
        # Never Plotly's `meta`, which makes a trace's name a template and so loses any `%{…}` in it.
        self.add(name, x, y, texts=texts, mode="lines", line=style, tag=tag)
        self.key(name, colour, "line", reading=reading, tag=tag, width=width, dash=dash)

    def game(
        self, entry: GameRule[Any], x: ArrayLike, y: ArrayLike, *, yours: bool, name: str = "", **options: Any
    ) -> None:
        """A game's curve, in its colour and with its tag. The options are those of `line`."""
        weight: Weight = "yours" if yours else "other"
        self.line(name or entry.name, x, y, entry.game.colour, weight, tag=entry.rule.source.tag, **options)

    def band(
        self,
        name: str,
        x: ArrayLike,
        low: ArrayLike,
        high: ArrayLike,
        colour: str = "reality",
        *,
        steps: str | None = None,
    ) -> None:
        """A shaded range. With no name it stays out of the legend."""
        edge: dict[str, Any] = {
            "mode": "lines",
            "line": {"width": 0, "shape": steps or "linear"},
            "hoverinfo": "skip",
        }
        self.add(f"{name}, low", x, low, showlegend=False, **edge)
        self.add(name, x, high, fill="tonexty", fillcolor=f"@{colour}/18", showlegend=bool(name), **edge)
        if name:
            self.key(name, f"{colour}/25")

    def points(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = "ink",
        *,
        texts: Sequence[str] | None = None,
        **raw: Any,
    ) -> None:
        """Observations, as open circles."""
        marker = {"size": 9, "color": "@paper", "line": {"color": f"@{colour}", "width": 2}}
        self.add(name, x, y, texts=texts, **{"mode": "markers", "marker": marker} | raw)
        self.key(name, colour, "dot")

    def bars(
        self,
        name: str,
        x: ArrayLike,
        y: ArrayLike,
        colour: str,
        *,
        texts: Sequence[str] | None = None,
        **raw: Any,
    ) -> None:
        """Upright bars. Set `layout["barmode"]` to stack several."""
        self.add(name, x, y, texts=texts, **{"type": "bar", "marker": {"color": f"@{colour}"}} | raw)
        self.key(name, colour)

    def mark(self, *, x: float | None = None, y: float | None = None, label: str = "") -> None:
        """A thin rule across the plot, at the slider's value or at a landmark."""
        line = {"type": "line", "line": {"color": "@muted", "width": 1, "dash": "3px,3px"}}
        text = {
            "text": plotly_text(label),
            "showarrow": False,
            "yanchor": "bottom",
            "font": {"color": "@muted", "size": 12},
        }
        if x is not None:
            self.shapes.append(line | {"x0": x, "x1": x, "yref": "paper", "y0": 0, "y1": 1})
            text |= {"x": _position(x, self.x), "yref": "paper", "y": 1}
            start, end = self.x.range or (x, math.inf)
            if x > start + 0.85 * (end - start):
                text["xanchor"] = "right"  # or a phone would cut the label off
        elif y is not None:
            self.shapes.append(line | {"y0": y, "y1": y, "xref": "paper", "x0": 0, "x1": 1})
            text |= {"y": _position(y, self.y), "xref": "paper", "x": 0, "xanchor": "left"}
        if label:
            self.annotations.append(text)

    def label(self, x: float, y: float, text: str, colour: str, *, side: Side = "right") -> None:
        """A curve's name, beside one of its points or over it."""
        place = {"x": _position(x, self.x), "y": _position(y, self.y), **_LABEL_SIDES[side]}
        look = {"showarrow": False, "font": {"color": f"@{colour}", "size": 13}}
        self.annotations.append({"text": f"<b>{plotly_text(text)}</b>", **place, **look})

    def dot(self, x: float, y: float, colour: str) -> None:
        """The chosen point on a curve. It is a shape, so that moving it redraws no trace."""
        look: dict[str, Any] = {"fillcolor": f"@{colour}", "line": {"color": "@paper", "width": 2}}
        self.shapes.append(symbol_shape("circle", x, y, 6, **look))

    def content(self, name: str) -> dict[str, Any]:
        """What assets/chart.js draws. `name` is for the downloads."""
        axes = {"xaxis": self.x.layout(), "yaxis": self.y.layout()}
        layout = {"height": self.height, "shapes": self.shapes, "annotations": self.annotations} | self.layout
        layout |= {name: axis | self.layout.get(name, {}) for name, axis in axes.items()}
        words = {"name": name, "title": self.title, "source": self.source, "legend": self.legend}
        return words | {"data": self.traces, "layout": layout, "movingShapes": self.moving_shapes}


def _position(value: float, axis: Axis) -> float:
    """Plotly places an annotation on a log axis by its logarithm."""
    return float(np.log10(value)) if axis.log else value


def source_link(page: str = "") -> dict[str, str]:
    """Where a chart's source line leads: to the sources of `page`, or else of the current one."""
    current = visit()
    return {"sourceLink": sources_address(page or current.page, system=current.settings.system)}


def show_chart(chart: Chart, *, key: str, page: str = "") -> None:
    """Draw a chart, with its legend, its source, its table and its downloads.

    `key` names the files. `page` is the address of the page that it belongs to, if that is another.
    """
    run_script("chart", chart.content(key) | source_link(page), key=f"chart-{key}")
