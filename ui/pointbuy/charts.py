"""The Point buy page's charts."""

import math
from functools import lru_cache
from itertools import cycle
from typing import Any

import numpy as np

from core.pointbuy.plan import Plan, Profile, budget_curve, profiles
from core.pointbuy.price_analysis import Prices
from core.pointbuy.request import Request
from core.pointbuy.rolled import Rolled
from ui.kit.charts import Axis, Chart, chance_axis, plotly_text
from ui.kit.text import listed, percent, signed
from ui.pointbuy.settings import PointBuySettings
from ui.pointbuy.words import attribute_text

_COLOURS = ("blue", "orange", "green", "pink", "purple", "gold", "teal", "red", "brown", "sky")
_MOST_KEYS = 7
_NEARBY = 3  # the levels either side of the best, which set the scale


def source(settings: PointBuySettings) -> str:
    house = ", with house costs" if settings.house_tables else ""
    return f"{settings.entry.rule.source.book}{house}; computed exactly."


def _worse_by(request: Request, found: Plan, value: float) -> float:
    gap = value - found.best.charged if request.goal == "cheapest" else found.best.success - value
    return round(gap, 7)


def _closest_rival(request: Request, found: Plan, every: tuple[Profile, ...]) -> str:
    """The other level that loses least; of equals, the highest, which plays best."""
    others = [
        (_worse_by(request, found, value), -level, profile.attribute, value)
        for profile in every
        for level, value in zip(profile.levels, profile.values.tolist(), strict=True)
        if level != found.best.levels[profile.attribute] and not np.isnan(value)
    ]
    if not others:
        return "No other attribute level can meet the goal"
    gap, level, name, value = min(others)
    other = attribute_text(request.rule, name, -level)
    if request.goal == "best":
        return (
            f"A build with {other} instead reaches {percent(value)}"
            if gap
            else f"A build with {other} does just as well"
        )
    only = "only " if gap <= max(2, abs(found.best.charged) / 20) else ""
    where = "" if request.attributes_charged else " in skills"
    return f"A build with {other} instead costs {only + request.rule.points_text(gap) if gap else 'no'} more{where}"


def _alike(every: tuple[Profile, ...]) -> dict[str, Profile]:
    """Profiles by name. Those that would hide one another share a line."""
    groups: dict[tuple[object, ...], list[Profile]] = {}
    for one in every:
        groups.setdefault((one.levels, one.values.round(8).tobytes()), []).append(one)
    return {" or ".join(one.attribute for one in group): group[0] for group in groups.values()}


def _window(request: Request, found: Plan, every: tuple[Profile, ...]) -> tuple[range, float]:
    """The levels worth showing, and how much worse than the best they get. Far levels would flatten the rest."""
    gaps = [
        {
            level: _worse_by(request, found, value)
            for level, value in zip(one.levels, one.values.tolist(), strict=True)
            if not np.isnan(value)
        }
        for one in every
    ]
    chosen = [found.best.levels[one.attribute] for one in every]
    near = [
        gap
        for own, best in zip(gaps, chosen, strict=True)
        for level, gap in own.items()
        if abs(level - best) <= _NEARBY
    ]
    spread = max(*near, 2 if request.goal == "cheapest" else 0.01)
    shown = [[level for level, gap in own.items() if gap <= spread] for own in gaps]
    humps = [
        gap
        for own, ends in zip(gaps, shown, strict=True)
        for level, gap in own.items()
        if ends[0] < level < ends[-1]
    ]
    return range(min(map(min, shown)), max(map(max, shown)) + 1), max([spread, *humps])


def _steady_range(low: float, high: float) -> tuple[float, float]:
    """Rounded outwards, so that the axis stands still for several steps of the budget."""
    step = 2.0 ** math.ceil(math.log2((high - low) / 3))
    return (math.floor(low / step) - 0.1) * step, (math.ceil(high / step) + 0.1) * step


def profile_chart(settings: PointBuySettings, request: Request, found: Plan) -> Chart | None:
    """Total cost, or best success, against each attribute's level."""
    if not (every := profiles(found)):
        return None
    rule, cheapest, best = request.rule, request.goal == "cheapest", found.best
    optimum = best.charged if cheapest else best.success
    levels, spread = _window(request, found, every)
    if cheapest:
        title = "Cost of the whole build" if request.attributes_charged else "Cost of all the skills"
        y = Axis(title, rule.currency, _steady_range(optimum, optimum + spread))
    else:
        y = Axis(
            "Best success of the whole build", range=_steady_range(optimum - spread, optimum), percent=True
        )
    x = Axis(
        "The attribute's level",
        range=(levels[0] - 0.4, levels[-1] + 0.4),
        ticks={level: rule.level_text(level) for level in levels},
    )
    chart = Chart(_closest_rival(request, found, every), x, y, source(settings), height=340)
    for (name, profile), colour in zip(_alike(every).items(), cycle(_COLOURS)):
        gaps = [_worse_by(request, found, value) for value in profile.values.tolist()]
        texts = [
            y.text(value) + (f" ({signed(gap, 1)})" if cheapest and gap > 0 else "")
            for value, gap in zip(profile.values.tolist(), gaps, strict=True)
        ]
        tied = [level for level, gap in zip(profile.levels, gaps, strict=True) if gap == 0]
        reading = f"best at {listed([rule.level_text(level) for level in tied], 'or')}"
        with chart.moving():
            chart.line(name, profile.levels, profile.values, colour, texts=texts, reading=reading)
        for level in tied:
            chart.dot(level, optimum, colour)
    return chart


def budget_chart(settings: PointBuySettings, request: Request, found: Plan) -> Chart | None:
    budgets, success = budget_curve(request, found.best.charged)
    if not len(budgets):
        return None
    rule, colour = request.rule, settings.entry.game.colour
    first, last = (
        f"{percent(success[end])} at {rule.points_text(budgets[end], request.budget_buys)}" for end in (0, -2)
    )
    title = (
        f"Success rises from {first} to {last}" if len(budgets) > 2 else f"{first}, and no better with more"
    )
    x = Axis("Budget for skills" if request.budget_buys else "Budget", rule.currency)
    chart = Chart(
        title, x, Axis("Best success, with every minimum kept", percent=True), source(settings), height=340
    )
    chart.line(
        "Best success",
        budgets,
        success,
        colour,
        "yours",
        steps="hv",
    )
    chart.legend.clear()
    chart.mark(x=request.stated_budget, label="Your budget")
    if request.goal == "best":
        chart.dot(request.stated_budget, found.best.success, colour)
    return chart


@lru_cache(maxsize=16)
def spending_chart(prices: Prices, credit: str) -> Chart:
    """One skill's chance against the points for it and its attribute: a staircase for each attribute level."""
    rule, attribute, kind = prices.grid.rule, prices.attribute, prices.kind
    best = np.nanmax(prices.grid.chance)
    costs = np.where(np.isclose(prices.grid.chance, best), prices.total, np.inf)
    cheapest = attribute_text(rule, attribute.id, prices.levels[int(np.nanargmin(costs)) // costs.shape[1]])
    title = f"For one {kind.name} skill, {cheapest} is the cheapest way to {percent(float(best))}"
    x = Axis("Attribute and skill together", rule.currency)
    chart = Chart(title, x, chance_axis("Chance of success"), credit, layout={"hovermode": "closest"})
    for row, (level, colour) in enumerate(zip(prices.levels, cycle(_COLOURS))):
        useful, name = prices.useful[row], attribute_text(rule, attribute.id, level)
        points, chances = prices.total[row, useful], prices.grid.chance[row, useful]
        texts = [
            f"{percent(chance)} for {rule.points_text(cost)}"
            for cost, chance in zip(points, chances, strict=True)
        ]
        look: dict[str, Any] = {
            "line": {"color": f"@{colour}", "width": 1.8, "shape": "hv"},
            "marker": {"size": 5},
        }
        chart.add(name, points, chances, texts=texts, mode="lines+markers", **look)
        if len(prices.levels) <= _MOST_KEYS:
            chart.key(name, colour, "line", width=1.8, dash="solid")
        # Each line is named where it starts, since a dozen colours could not be told apart in a legend.
        label = {
            "text": plotly_text(name.removeprefix(attribute.id)),
            "font": {"color": f"@{colour}", "size": 12},
        }
        chart.annotations.append(
            label
            | {
                "x": points.item(0),
                "y": chances.item(0),
                "showarrow": False,
                "xanchor": "right",
                "xshift": -3,
            }
        )
    return chart


def rolled_chart(settings: PointBuySettings, rolled: Rolled, roll: str, yours: float | None) -> Chart:
    rule, budget, colour = settings.rule, settings.budget, settings.entry.game.colour
    title = (
        f"{percent(rolled.split(budget)[2])} of rolled sets are worth more than {rule.points_text(budget)}"
    )
    low, high = rolled.likely_range()
    marks = [budget, *([] if yours is None else [yours])]
    left, right = min(low, *marks) - 2, max(high, *marks) + 2
    x = Axis("What the rolled scores would cost", rule.currency, (left, right))
    y = Axis(f"Share of sets, with {roll} for each score", percent=True)
    chart = Chart(title, x, y, source(settings), height=320)
    chart.add(
        "Rolled sets (paler within your budget)",
        rolled.points,
        rolled.chances,
        type="bar",
        marker={"color": f"@{colour}"},
    )
    # A veil fades the bars within the budget, so that a new budget redraws none of them.
    edge = rolled.between(budget)
    veil = {"type": "rect", "fillcolor": "@paper/60", "line": {"width": 0}}
    chart.shapes.append(veil | {"x0": left, "x1": edge, "yref": "paper", "y0": 0, "y1": 1})
    chart.key("Within your budget", f"{colour}/40")
    chart.key("Worth more", colour)
    crowded = yours is not None and 0 < abs(yours - budget) <= 12
    chart.mark(x=budget, label="" if crowded else "Your budget")
    if yours is not None and yours != budget:
        chart.mark(x=yours, label="Your array")
    return chart
