"""Charts of one game, in its own terms."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from core.arrays import FloatArray
from core.rules.base import Trait
from core.rules.games import GameRule
from core.rules.skills import SkillRule
from core.skills.alignment import scale_of
from core.skills.grading import JUDGED_PLACES
from core.skills.grids import NOISE
from core.skills.phrases import noun, phrase, value_text
from ui.kit.charts import Axis, Chart, chance_axis, plotly_text
from ui.kit.shapes import Point
from ui.kit.text import capital, number, percent, round_values
from ui.skills.real_curves import draw_real_curve, real_source
from ui.skills.settings import SkillSettings
from ui.skills.words import points_text

_MOST_CURVES = 13
_MOST_SPACED_BARS = 45
_FLAT = 0.03
_NEARLY_EVEN = 0.2
# A text shadow that hides the curve behind a label. The white fallback is for exported images.
_HALO = ",".join(f"{x}px {y}px var(--rc-paper,#fff)" for x in (-2, 0, 2) for y in (-2, 0, 2) if x or y)


def trait_axis(trait: Trait, values: Sequence[int], hint: str, margin: float = 0.3) -> Axis:
    """From the first of `values` to the last, whichever way the numbers run."""
    outwards = margin if values[0] < values[-1] else -margin
    ticks = {float(value): value_text(trait, value) for value in round_values(values, all_up_to=11, most=9)}
    title = f"{capital(noun(trait))} ({hint} →)"
    return Axis(title, range=(values[0] - outwards, values[-1] + outwards), ticks=ticks)


def rule_source(entry: GameRule[SkillRule]) -> str:
    source = entry.rule.source
    tag = f" ({source.tag})" if source.tag else ""
    return f"computed from {source.book}{tag}."


def curve_levels(settings: SkillSettings) -> tuple[int, ...]:
    """The values that could each have a curve of their own."""
    return settings.table.skills if settings.across == "difficulty" else settings.table.difficulties


def is_thinned(settings: SkillSettings) -> bool:
    return len(curve_levels(settings)) > _MOST_CURVES


def curves_chart(settings: SkillSettings, entry: GameRule[SkillRule]) -> Chart:
    """A curve for each skill against difficulty, or for each difficulty against skill."""
    rule, table, colour, levels = entry.rule, settings.table, entry.game.colour, curve_levels(settings)
    curve: Callable[[int], FloatArray]
    runs: Trait
    if settings.across == "difficulty":
        runs, x, here, hint = rule.difficulty, table.difficulties, settings.difficulty, "harder"
        held, yours, curve, levels = rule.skill, settings.skill, table.row, levels[::-1]
    else:
        runs, x, here, hint = rule.skill, table.skills, settings.skill, "better"
        held, yours, curve = rule.difficulty, settings.difficulty, table.column
    title = curve_finding(f"With {phrase(held, yours)}, the chance", runs, x, curve(yours))
    chart = Chart(
        title, trait_axis(runs, x, hint), chance_axis("Chance of success"), rule_source(entry), height=350
    )
    named = round_values(levels, all_up_to=_MOST_CURVES, most=11)
    thin = levels if settings.every_level else named

    def draw(level: int, strength: int, width: float, **raw: Any) -> None:
        name, texts = capital(phrase(held, level)), _readings(curve, level)
        line = {"color": f"@{colour}/{strength}", "width": width}
        chart.add(name, x, curve(level), texts=texts, mode="lines", line=line, **raw)

    chart.key(f"{capital(phrase(held, yours))}:", colour, "line", reading=percent(settings.chance), width=3)
    chart.key(f"Any other {noun(held)}", f"{colour}/50", "line", width=1.4)
    with chart.moving():
        _draw_reality(chart, settings.real, x, curve(yours))
        draw(yours, 100, 3, hoverinfo="skip" if yours in thin else "all")
    # The thin curves include yours, so that they stay as they are while a slider moves it.
    for level in thin:
        draw(level, 50 if level in named else 20, 1.4)
    places = label_curves(chart, colour, x, {value_text(held, level): curve(level) for level in named})
    if place := places.get(own_label := value_text(held, yours)):
        # A halo alone does not hide two bold lines.
        chart.label(*place, own_label, colour, side="over")
    chart.mark(x=here, label=phrase(runs, here))
    chart.dot(here, settings.chance, colour)
    return chart


def curve_finding(subject: str, runs: Trait, values: Sequence[int], chances: FloatArray) -> str:
    """A curve's course from an even chance, or else from its start, to where it levels out or ends."""
    even, last = int(np.abs(chances - 0.5).argmin()), float(chances[-1])
    if np.ptp(chances) < NOISE:
        return f"{subject} is {percent(last)} at any {noun(runs)}"
    start = even if abs(chances[even] - 0.5) <= _NEARLY_EVEN and chances[even] != last else 0
    end = int(np.flatnonzero(~np.isclose(chances, last, rtol=NOISE, atol=0))[-1]) + 1
    return (
        f"{subject} {'falls' if last < chances[start] else 'rises'} from {percent(chances[start])} at "
        f"{phrase(runs, values[start])} to {percent(last)} at {phrase(runs, values[end])}"
    )


def _draw_reality(chart: Chart, real: str, x: Sequence[int], yours: FloatArray) -> None:
    """Real people's curve, slid and stretched to match yours from 75% to 25%, if yours passes through 50%."""
    scale = scale_of(np.arange(float(len(x))), yours if yours[0] > yours[-1] else yours[::-1])
    if scale is None or scale.spread <= 0:
        return
    along = scale.measure(JUDGED_PLACES) / (len(x) - 1)
    inside = (along >= 0) & (along <= 1)
    along, places = along[inside] if yours[0] > yours[-1] else 1 - along[inside], JUDGED_PLACES[inside]
    draw_real_curve(chart, real, x[0] + (x[-1] - x[0]) * along, places)
    chart.source += f" In grey, stretched to match the game's bold line: {real_source(real)}."


@lru_cache(maxsize=256)
def _readings(curve: Callable[[int], FloatArray], level: int) -> list[str]:
    return [percent(chance) for chance in curve(level).tolist()]


def label_curves(
    chart: Chart, colour: str, x: Sequence[int], curves: Mapping[str, FloatArray]
) -> dict[str, Point]:
    """Name each sloping curve at a place clear of the others, and give those places."""
    curves = {text: curve for text, curve in curves.items() if np.ptp(curve) > _FLAT}
    along = np.linspace(0.06, 0.94, 45)
    heights = np.array([np.interp(along, np.linspace(0, 1, len(curve)), curve) for curve in curves.values()])
    spots: dict[str, Point] = {}  # as shares of the plot
    for row, (text, height) in enumerate(zip(curves, heights, strict=True)):
        apart = np.abs(np.delete(heights, row, axis=0) - height).min(axis=0, initial=1)
        free = np.all(
            [(abs(along - x) > 0.08) | (abs(height - y) > 0.07) for x, y in spots.values()],
            axis=0,
        )
        spot = np.argmax(free + np.minimum(apart, 0.09) - 0.05 * abs(height - 0.7) - 0.001 * abs(along - 0.5))
        spots[text] = float(along[spot]), float(height[spot].clip(0.02, 0.98))
    places = {text: (x[0] + (x[-1] - x[0]) * share, height) for text, (share, height) in spots.items()}
    # One trace of text draws several times as fast as an annotation for each.
    chart.add(
        "Labels",
        [across for across, _ in places.values()],
        [height for _, height in places.values()],
        mode="text",
        text=[plotly_text(text) for text in places],
        textfont={"color": f"@{colour}", "size": 12, "shadow": _HALO},
        hoverinfo="skip",
        showlegend=False,
    )
    return places


def gain_chart(settings: SkillSettings, entry: GameRule[SkillRule]) -> Chart:
    rule, table = entry.rule, settings.table
    gains = table.gains[:, table.difficulties.index(settings.difficulty)]
    starts, colour = table.skills[:-1], entry.game.colour
    chart = Chart(
        f"At {phrase(rule.difficulty, settings.difficulty)}, {_gain_finding(rule.skill, starts, gains)}",
        trait_axis(rule.skill, table.skills, "better", 0.6),
        Axis("Gain in the chance of success", "percentage points"),
        rule_source(entry),
        height=280,
        layout={"bargap": 0.15, "yaxis": {"zeroline": True, "zerolinecolor": "@muted"}},
    )
    shades = [f"@{colour}/{100 if start == settings.skill else 40}" for start in starts]
    texts = [f"{points_text(gain)} points" for gain in gains.tolist()]
    chart.add("The next step", starts, 100 * gains, texts=texts, type="bar", marker={"color": shades})
    chart.mark(x=settings.skill, label="you")
    return chart


def _gain_finding(skill: Trait, starts: Sequence[int], gains: FloatArray) -> str:
    if not (gains > 0).any():
        return f"a better {noun(skill)} does not help"
    best, most = int(gains.round(9).argmax()), number(100 * float(gains.max()), pad=True)
    if (gains > 0).sum() > 1 and np.allclose(gains[gains > 0], gains[best]):
        return f"each step of {noun(skill)} adds {most} percentage points, for as long as it helps"
    if np.isclose(gains, gains[best]).sum() > 1:
        return f"one step of {noun(skill)} adds {most} points at most"
    return f"the step up from {phrase(skill, starts[best])} helps most: it adds {most} points"


def _contest_finding(skill: Trait, skills: Sequence[int], wins: FloatArray) -> str:
    favoured = wins.round(9) > 0.5
    if favoured.all() or not favoured[0]:
        return f"Against the weakest opponent you win {percent(wins[0])}, and against the best {percent(wins[-1])}"
    return f"You win more often than not against up to {phrase(skill, skills[int(favoured.argmin()) - 1])}"


def contest_chart(
    settings: SkillSettings,
    entry: GameRule[SkillRule],
    skills: Sequence[int],
    wins: FloatArray,
    bars: Sequence[tuple[str, FloatArray, str]],
) -> Chart:
    """`bars` are each ending's name, its chance against each of `skills`, and its colour."""
    chart = Chart(
        _contest_finding(settings.foe_rule.skill, skills, wins),
        trait_axis(settings.foe_rule.skill, skills, "a better opponent", 0.6),
        chance_axis("Chance"),
        rule_source(entry),
        height=300,
        layout={"barmode": "stack", "bargap": 0.1 if len(skills) <= _MOST_SPACED_BARS else 0},
    )
    for name, chances, colour in bars:
        chart.bars(name, skills, chances, colour)
    chart.mark(x=settings.foe_case["skill"], label="your opponent")
    return chart
