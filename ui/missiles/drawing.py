"""Side views drawn to scale: the chart that they share, and the floors, walls and people in them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import FloatArray
from core.missiles.arcs import Arc
from core.missiles.scene import OVER_SHOULDER, Scene
from ui.host.scripts import run_script
from ui.kit.charts import Axis, Chart, Weight, source_link
from ui.kit.shapes import Symbol, path_shape, symbol_shape
from ui.kit.text import amount
from ui.missiles.settings import MissileSettings

PHYSICS = "Our model of a point mass under gravity and quadratic drag."
# A stick figure one unit tall, facing right: its joints, the ends of its limbs, and the radius of its head.
_HIP, _SHOULDER, _HEAD = (0, 0.47), (0, 0.77), 0.08
_BODY = ((_HIP, (-0.13, 0)), (_HIP, (0.13, 0)), (_HIP, (0, 0.84)))
_HANDS_DOWN = ((-0.16, 0.5), (0.16, 0.5))
_HANDS_UP = ((-0.2, 0.62), (0.17, 1 / OVER_SHOULDER))
_SKULL = [
    (_HEAD * math.sin(turn), 1 - _HEAD - _HEAD * math.cos(turn)) for turn in np.linspace(0, math.tau, 17)
]
_DECIMALS = 3

Stroke = Sequence[tuple[float, float]]


def person(x_m: float, floor_m: float, tall_m: float, *, shooting: bool = False) -> list[Stroke]:
    """A shooter stands back, so that the launch point is in their hand."""
    if shooting:
        x_m -= _HANDS_UP[-1][0] * tall_m
    arms = [(_SHOULDER, hand) for hand in (_HANDS_UP if shooting else _HANDS_DOWN)]
    strokes: list[Stroke] = [*_BODY, *arms, _SKULL]
    return [[(x_m + x * tall_m, floor_m + y * tall_m) for x, y in stroke] for stroke in strokes]


@dataclass(frozen=True)
class Window:
    """What a side view must show, in metres. The browser widens it to keep the scale true."""

    left: float
    right: float
    bottom: float
    top: float

    @property
    def size(self) -> float:
        return max(self.right - self.left, self.top - self.bottom, 1.0)


def stepped(length_m: float) -> float:
    """A length rounded up to a power of 1.25, so that the axes stand still for several steps of a slider."""
    return float(1.25 ** math.ceil(math.log(max(length_m, 0.1), 1.25)))


class SideView:
    """Things of one style are drawn as one trace or shape, since Plotly's drawing time grows with their number."""

    def __init__(self, settings: MissileSettings, title: str, window: Window, height_title: str) -> None:
        self.settings, self._far = settings, 20 * window.size
        pad, shown = 0.04 * window.size, settings.shown
        across = (shown(window.left - 1.5 * pad), shown(window.right + pad))
        up = (shown(window.bottom - 0.6 * pad), shown(window.top + 0.8 * pad))
        layout = {
            "hovermode": "closest",
            # Fixed margins: finding them would draw the scene twice.
            "margin": {"l": 52, "r": 8, "t": 8, "b": 46},
            "xaxis": {
                "automargin": False,
                "constraintoward": "left" if window.right - window.left > window.size / 3 else "center",
            },
            "yaxis": {
                "automargin": False,
                "scaleanchor": "x",
                "constraintoward": "bottom",
                "showgrid": False,
                "ticks": "outside",
                "tickcolor": "@muted",
            },
        }
        x, y = Axis("Distance", settings.unit, across), Axis(height_title, settings.unit, up)
        self.chart = Chart(title, x, y, PHYSICS, layout=layout)

    def arc(
        self, name: str, arc: Arc, colour: str, weight: Weight, dash: str = "solid", reading: str = ""
    ) -> None:
        path, unit = self.settings.shown(np.array([arc.x_m, arc.y_m])), self.settings.unit
        texts = [f"{amount(across, unit)} away, {amount(up, unit)} high" for across, up in path.T.tolist()]
        x, y = path.round(_DECIMALS)
        self.chart.line(name, x, y, colour, weight, dash=dash, reading=reading, texts=texts)

    def backdrop(self, name: str, x_m: ArrayLike, y_m: ArrayLike, **style: Any) -> None:
        """A line that hover passes over."""
        self.chart.add(name, *self._placed(np.array([x_m, y_m])), mode="lines", hoverinfo="skip", **style)

    def spot(self, x_m: float, y_m: float, symbol: Symbol = "circle", colour: str = "ink") -> None:
        line = {"color": f"@{colour}", "width": 2.5}
        self._symbol(symbol, x_m, y_m, 2.5 if symbol == "circle" else 4, fillcolor=f"@{colour}", line=line)

    def target(self, x_m: float, y_m: float) -> None:
        font = {"size": 12, "color": "@ink"}
        label = {
            "text": "Target",
            "font": font,
            "textposition": "top right",
            "xanchor": "left",
            "yanchor": "bottom",
            "padding": 0,
        }
        self._symbol("circle", x_m, y_m, 7, line={"color": "@red", "width": 2}, label=label)

    def ground(self, scene: Scene) -> None:
        """The two floors and the ceiling, as solid rock."""
        far, edge = self._far, scene.edge_m
        under = scene.bottom_m - far
        floor = [
            (-far, under),
            (-far, 0),
            (edge, 0),
            (edge, scene.elevation_m),
            (far, scene.elevation_m),
            (far, under),
        ]
        rock: list[Stroke] = [floor]
        if math.isfinite(scene.ceiling_m):
            roof, over = scene.ceiling_m, scene.ceiling_m + far
            rock.append([(-far, over), (-far, roof), (far, roof), (far, over)])
        self._path(rock, fillcolor="@brown/22", line={"color": "@brown", "width": 1.5})

    def wall(self, x_m: float, floor_m: float, top_m: float) -> None:
        self._path([[(x_m, floor_m), (x_m, top_m)]], line={"color": "@brown", "width": 6})

    def people(self, strokes: Sequence[Stroke], colour: str) -> None:
        self._path(
            strokes, fillcolor=f"@{colour}", fillrule="nonzero", line={"color": f"@{colour}", "width": 2}
        )

    def _placed(self, metres: FloatArray) -> FloatArray:
        placed: FloatArray = self.settings.shown(metres).round(_DECIMALS)
        return placed

    def _path(self, strokes: Sequence[Stroke], **style: Any) -> None:
        per_metre = self.settings.shown(1.0)
        placed = ([(x * per_metre, y * per_metre) for x, y in stroke] for stroke in strokes)
        self.chart.shapes.append(path_shape(placed, layer="below", **style))

    def _symbol(self, symbol: Symbol, x_m: float, y_m: float, radius: float, **style: Any) -> None:
        x, y = self._placed(np.array([x_m, y_m])).tolist()
        self.chart.shapes.append(symbol_shape(symbol, x, y, radius, **style))


def show_side_view(chart: Chart, *, key: str, scrub: dict[str, Any] | None = None) -> None:
    """Like `show_chart`, but as tall as the scale needs, and with a slider for the launch angle if given."""
    run_script("side-view", chart.content(key) | source_link() | {"scrub": scrub}, key=f"chart-{key}")
