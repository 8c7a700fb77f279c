"""Curves and symbols as shapes. Plotly redraws a changed shape alone, but the whole chart for a changed trace."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, Literal

Point = tuple[float, float]
Symbol = Literal["circle", "diamond", "cross"]

# In pixels. The circle is a path since Plotly squashes its own on a log axis.
_SYMBOLS: dict[Symbol, str] = {
    "circle": (
        "M{r},0 C{r},{k} {k},{r} 0,{r} C-{k},{r} -{r},{k} -{r},0 "
        "C-{r},-{k} -{k},-{r} 0,-{r} C{k},-{r} {r},-{k} {r},0 Z"
    ),
    "diamond": "M{r},0 L0,{r} L-{r},0 L0,-{r} Z",
    "cross": "M-{r},-{r} L{r},{r} M-{r},{r} L{r},-{r}",
}
_BEZIER_CIRCLE = 0.55  # how far along each tangent a quarter circle's control points lie


def path_shape(strokes: Iterable[Iterable[Point]], **style: Any) -> dict[str, Any]:
    """Lines through points in the axes' units.

    >>> path_shape([[(0, 0), (1, 2.5)], [(3, 0), (3, 1)]])["path"]
    'M0,0 L1,2.5 M3,0 L3,1'
    """
    path = " ".join("M" + " L".join(f"{x:.7g},{y:.7g}" for x, y in stroke) for stroke in strokes)
    return {"type": "path", "path": path, **style}


def symbol_shape(symbol: Symbol, x: float, y: float, radius: float, **style: Any) -> dict[str, Any]:
    """A symbol of a fixed size in pixels."""
    path = _SYMBOLS[symbol].format(r=radius, k=round(_BEZIER_CIRCLE * radius, 2))
    place = {"xsizemode": "pixel", "ysizemode": "pixel", "xanchor": x, "yanchor": y}
    return {"type": "path", "path": path, **place, **style}


def _stepped(points: Sequence[Point], steps: str) -> Iterator[Point]:
    """With the corner between each point and the next, for Plotly's line shapes `hv` and `vh`.

    >>> list(_stepped([(0, 5), (1, 7)], "hv"))
    [(0, 5), (1, 5), (1, 7)]
    """
    yield points[0]
    for (x, y), (next_x, next_y) in pairwise(points):
        if steps != "linear":
            yield {"hv": (next_x, y), "vh": (x, next_y)}[steps]
        yield next_x, next_y


def _without_level_points(points: Sequence[Point]) -> list[Point]:
    """Less those inside a level stretch. They are most of a game's curve, and Plotly is slow to read a long path.

    >>> _without_level_points([(0, 5), (1, 5), (2, 5), (3, 7)])
    [(0, 5), (2, 5), (3, 7)]
    """
    stretches = (list(level) for _, level in groupby(points, key=lambda point: point[1]))
    return [end for level in stretches for end in dict.fromkeys((level[0], level[-1]))]


def _strokes(trace: dict[str, Any]) -> list[list[Point]]:
    runs = groupby(zip(trace["x"], trace["y"], strict=True), key=lambda point: None in point)
    steps = trace["line"].get("shape", "linear")
    return [
        _without_level_points(list(_stepped(list(points), steps))) for is_gap, points in runs if not is_gap
    ]


def shapes_like(traces: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """Shapes that look like these lines and bands."""
    previous: list[list[Point]] = []
    for trace in traces:
        strokes, line = _strokes(trace), {key: part for key, part in trace["line"].items() if key != "shape"}
        if trace.get("fill") == "tonexty":
            outlines = (low + high[::-1] for low, high in zip(previous, strokes, strict=True))
            yield path_shape(outlines, line=line, fillcolor=trace["fillcolor"], layer="between")
        elif line["width"]:
            yield path_shape(strokes, line=line, layer="between")
        previous = strokes
