"""Charts and tables of several rolls, for the typed rolls and the ability scores alike."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from typing import Literal

import numpy as np
from markupsafe import Markup

from core.arrays import FloatArray
from core.dice_tools.comparing import Bins, Question, bins, chance_of, contest, named_chances
from ui.dice.formatting import SOURCE, precise, precise_cell, result, result_cell
from ui.dice.settings import QUESTIONS, Series
from ui.kit import blocks
from ui.kit.charts import Axis, Chart, Weight, chance_axis
from ui.kit.tables import Cell, Table
from ui.kit.text import percent, quoted

_MOST_POINTS = 400
_MOST_ROWS = 250
_MOST_MARKERS = 45
_MOST_LABELS = 8
_MOST_BARS = 36
_LETTER_WIDTH = 0.025  # as a share of the plot on a phone
_PATTERNS = ("", "/", ".", "\\", "x", "-")
_PERCENTILES = {"5%": 0.05, "25%": 0.25, "Median": 0.5, "75%": 0.75, "95%": 0.95}
_STEPS: dict[Question, Literal["hv", "vh", "hvh"] | None] = {
    "exactly": None,
    "at-least": "vh",
    "at-most": "hv",
}


def series_name(roll: Series) -> Markup:
    return blocks.markup(
        '<span class="rc-roll">{}<span>{}{}</span></span>',
        blocks.swatch(roll.colour),
        roll.name,
        blocks.tag(roll.tag),
    )


def asked(question: Question, target: float) -> str:
    return {"exactly": "exactly {}", "at-least": "{} or more", "at-most": "{} or less"}[question].format(
        result(target)
    )


def bar_style(colour: str, index: int) -> dict[str, object]:
    """Bars that stand side by side differ in pattern too."""
    pattern = {
        "shape": _PATTERNS[index % len(_PATTERNS)],
        "fillmode": "overlay",
        "fgcolor": "@paper",
        "size": 6,
    }
    return {"color": f"@{colour}", "pattern": pattern | {"solidity": 0.2, "fgopacity": 0.6}}


def _grouping(results: Bins, question: Question) -> str:
    return f", in groups of {result(results.width)}" if results.width and question == "exactly" else ""


def _headline(rolls: Sequence[Series]) -> str:
    if len(rolls) == 1:
        name, odds = rolls[0].name, rolls[0].odds
        low, high = odds.quantile(0.05), odds.quantile(0.95)
        span = result(low) if low == high else f"{result(low)} to {result(high)}"
        if (low, high) == (odds.lowest, odds.highest):
            return f"{name} always gives {span}"
        return f"{name} gives {span} at least nine times in ten"
    ranked = sorted(rolls, key=lambda roll: -roll.odds.mean)
    top, bottom = (result(roll.odds.mean, 2) for roll in (ranked[0], ranked[-1]))
    if top == bottom:
        return f"These rolls {'both' if len(rolls) == 2 else 'all'} average {top}"
    if len(rolls) > 2:
        return f"Averages run from {bottom} for {ranked[-1].name} to {top} for {ranked[0].name}"
    return f"{ranked[0].name} averages {top}, against {bottom} for {ranked[-1].name}"


def odds_chart(noun: str, rolls: Sequence[Series], question: Question, target: float) -> Chart:
    results = bins([roll.odds for roll in rolls], _MOST_POINTS)
    x = results.results
    y = Axis(f"Chance of exactly this {noun.lower()}", percent=True) if question == "exactly" else None
    chart = Chart(
        _headline(rolls),
        Axis(noun + _grouping(results, question)),
        y or chance_axis(f"Chance of {QUESTIONS[question].lower()} this {noun.lower()}"),
        SOURCE,
        height=340,
        layout={"yaxis": {"rangemode": "tozero"}, "xaxis": {"hoverformat": ",.10~r"}, "bargap": 0.18},
    )
    if not (x % 1).any() and x[-1] - x[0] <= 12:
        chart.layout["xaxis"]["dtick"] = 1
    as_bars = question == "exactly" and (len(rolls) == 1 or len(x) <= min(12, _MOST_BARS / len(rolls)))
    # A step is centred on its result, unless that would give a wrong chance for the results in a gap.
    steps = _STEPS[question]
    if steps and (np.diff(x) == 1).all():
        steps = "hvh"
    for index, roll in enumerate(rolls):
        chances = results.chances(roll.odds, question)
        texts = [precise(chance) for chance in chances]
        if as_bars:
            chart.bars(roll.name, x, chances, roll.colour, texts=texts, marker=bar_style(roll.colour, index))
        else:
            weight: Weight = "other" if index else "yours"
            chart.line(roll.name, x, chances, roll.colour, weight, steps=steps, texts=texts, tag=roll.tag)
            if len(x) <= _MOST_MARKERS and question == "exactly":
                sizes = [7 if chance > 0 else 0 for chance in chances]
                chart.traces[-1] |= {
                    "mode": "lines+markers",
                    "marker": {"size": sizes, "opacity": 1, "line": {"width": 0}},
                }
        chart.legend[-1]["reading"] = percent(chance_of(roll.odds, question, target))
    if question == "exactly" and not as_bars:
        _label_lines(chart, rolls, x, np.array([results.chances(roll.odds, question) for roll in rolls]))
    if x[0] <= target <= x[-1] + results.width:
        chart.mark(x=target, label=result(target))
    return chart


def _label_lines(chart: Chart, rolls: Sequence[Series], x: FloatArray, chances: FloatArray) -> None:
    """Name a line beside its left or right slope, if a phone has clear room there."""
    for roll, own in zip(rolls, chances, strict=True):
        room = (x[-1] - x[0]) * _LETTER_WIDTH * (len(roll.name) + 1)
        upper = np.flatnonzero(own >= 0.7 * own.max())
        for at, side in ((upper[-1], 1), (upper[0], -1)):
            away = side * (x - x[at])
            beside = chances[:, (away > 0) & (away <= room)]
            if away.max() >= room and (beside < own[at]).all() and chances[:, at].max() == own[at]:
                chart.label(x[at], own[at], roll.name, roll.colour, side="left" if side < 0 else "right")
                break


def _named_headline(name: str, chances: Mapping[str, float]) -> str:
    if chances.keys() == {"yes", "no"}:
        lean = round(chances["yes"] - chances["no"], 12)
        how = "more often than" if lean > 0 else "less often than" if lean < 0 else "as often as"
        return f"{name} succeeds {how} it fails"
    likeliest = [
        quoted(outcome) for outcome, chance in chances.items() if np.isclose(chance, max(chances.values()))
    ]
    if len(likeliest) > 1:
        return f"{name} has {len(likeliest)} outcomes that tie as the likeliest"
    return f"The likeliest outcome of {name} is {likeliest[0]}"


def named_chart(rolls: Sequence[Series]) -> Chart:
    chances = [named_chances(roll.odds) for roll in rolls]
    outcomes = list(dict.fromkeys(name for named in chances for name in named))
    layout = {"xaxis": {"type": "category"}, "bargap": 0.3}
    chart = Chart(
        _named_headline(rolls[0].name, chances[0]),
        Axis("Outcome"),
        chance_axis("Chance"),
        SOURCE,
        height=300,
        layout=layout,
    )
    for index, (roll, named) in enumerate(zip(rolls, chances, strict=True)):
        each = [named.get(outcome, 0.0) for outcome in outcomes]
        texts = [precise(chance) for chance in each]
        chart.bars(roll.name, outcomes, each, roll.colour, texts=texts, marker=bar_style(roll.colour, index))
        if len(rolls) * len(outcomes) <= _MOST_LABELS:
            labels = [percent(chance) for chance in each]
            chart.traces[-1] |= {"text": labels, "textposition": "outside", "cliponaxis": False}
    return chart


def named_table(rolls: Sequence[Series]) -> Table:
    rows: list[list[str | Cell]] = [
        [series_name(roll), outcome, precise_cell(chance)]
        for roll in rolls
        for outcome, chance in named_chances(roll.odds).items()
    ]
    return Table("Every outcome", ["Roll", "Outcome", "Chance"], rows)


def mean_and_spread(roll: Series) -> list[Cell]:
    return [result_cell(value, 2, pad=True) for value in (roll.odds.mean, roll.odds.std)]


def summary_table(rolls: Sequence[Series], target: float) -> Table:
    rows: list[list[str | Cell]] = [
        [
            series_name(roll),
            *mean_and_spread(roll),
            *(precise_cell(chance_of(roll.odds, question, target)) for question in QUESTIONS),
        ]
        for roll in rolls
    ]
    headings = [f"{label} {result(target)}" for label in QUESTIONS.values()]
    return Table("Averages and chances", ["Roll", "Average", "Spread", *headings], rows)


def percentile_table(rolls: Sequence[Series]) -> Table:
    shares = {"Min": 0.0, **_PERCENTILES, "Max": 1.0}
    rows: list[list[str | Cell]] = [
        [series_name(roll), *(result_cell(roll.odds.quantile(share)) for share in shares.values())]
        for roll in rolls
    ]
    return Table("From the lowest roll to the highest", ["Roll", *shares], rows)


def contest_table(rolls: Sequence[Series]) -> Table:
    rows: list[list[str | Cell]] = [
        [series_name(first), series_name(second), *map(precise_cell, contest(first.odds, second.odds))]
        for first, second in combinations(rolls, 2)
    ]
    return Table("Which rolls higher?", ["This roll", "Against", "Higher", "Tie", "Lower"], rows)


def results_table(rolls: Sequence[Series], question: Question, target: float) -> Table:
    """One roll's three chances for each result or, of several rolls, the one that is charted."""
    results = bins([roll.odds for roll in rolls], _MOST_ROWS, tails=True)
    if len(rolls) == 1:
        title = f"Every result of {rolls[0].name}"
        columns = [(label, results.chances(rolls[0].odds, asking)) for asking, label in QUESTIONS.items()]
    else:
        title = f"The chance of {QUESTIONS[question].lower()} each result"
        columns = [(roll.name, results.chances(roll.odds, question)) for roll in rolls]
    values = results.results.tolist()
    rows = [
        [result_cell(value), *(precise_cell(column[at]) for _, column in columns)]
        for at, value in enumerate(values)
    ]
    heading = "Result"
    if results.width:
        heading = f"Result, in steps of {result(results.width)}"
        if len(rolls) == 1 or question == "exactly":
            title += " (“exactly” adds up each step's results)"
    return Table(
        title,
        [heading, *(name for name, _ in columns)],
        rows,
        values.index(target) if target in values else None,
    )
