"""The panel of damage and deadliness by height."""

import re

import numpy as np

from core.falling import fates, reality
from core.falling.fates import Fall
from core.falling.heights import thresholds
from core.rules.falling import FallingRule
from core.rules.games import Entry
from core.units import LENGTH, convert
from ui.elsewhere import choosing, settings_of
from ui.falling.settings import FallingSettings
from ui.falling.tables import height_cell, height_text
from ui.screen.panel import Column, Panel, character_text, terse, typeset
from ui.screen.settings import ScreenSettings
from ui.text import number, percent

_HEIGHTS = {
    "m": (2, 3, 4, 6, 8, 10, 12, 15, 18, 21, 25, 30, 40, 60),
    "ft": (10, 15, 20, 30, 40, 50, 60, 70, 80, 90, 100, 120, 150, 200),
}
_LONGEST_ROLL = 22


def falling_panel(screen: ScreenSettings, entry: Entry[FallingRule]) -> Panel:
    rule, character = entry.rule, screen.character("falling")
    page = settings_of(FallingSettings, screen, **choosing(entry), traits=character)
    fall, unit, heights = page.your_fall, page.unit, _heights(page, rule)
    heights_m = [LENGTH.to_si(height, page.units) for height in heights]
    outcomes = fates.outcomes(rule, tuple(heights_m), fall)
    columns = [Column(f"Fall ({unit})", [number(height) for height in heights], "text")]
    if rule.unit != unit:
        own = [
            number(convert(height, "m", rule.unit), int(rule.unit != "ft"), pad=True) for height in heights_m
        ]
        columns.append(Column(rule.unit, own, "real"))
    columns += _roll_columns(rule, heights_m, fall)
    game, real = "In the game (%)", "In real life"
    if drops := any(outcome.dropped != outcome.dead for outcome in outcomes):
        columns.append(Column("Drops", terse(percent(each.dropped) for each in outcomes), group=game))
    columns += [
        Column("Dies", terse(percent(each.dead) for each in outcomes), "key", game),
        Column("Dies (%)", terse(map(percent, reality.death_chance(heights_m))), "real", real),
        Column("Storeys", [number(reality.storeys(height), pad=True) for height in heights_m], "real", real),
    ]
    who = "an average person" if page.is_average else "a victim"
    return Panel(
        columns,
        [
            f"For {who}"
            + (f" with {character_text(rule.victim, character)}" if character else "")
            + ", on hard ground.",
            _thresholds(page, rule),
            "Drops: out of the fight, or worse." * drops,
            f"Real deaths are a model of hospital studies. A storey is {page.length(reality.figures().storey_m)}.",
        ],
    )


def _heights(page: FallingSettings, rule: FallingRule) -> list[float]:
    """In the reader's units. A rule in feet keeps its own steps, since 3 m falls short of its first 10 ft."""
    if rule.unit == "ft":
        return [float(height_cell(page, convert(float(feet), "ft", "m")).text) for feet in _HEIGHTS["ft"]]
    return [float(height) for height in _HEIGHTS[page.unit]]


def _roll_columns(rule: FallingRule, heights_m: list[float], fall: Fall) -> list[Column]:
    if not rule.damage:
        # With the check written into the condition, the roll shows the number that it must reach.
        whole = rule.model_copy(
            update={"damage": re.sub(r"\bcheck\b", lambda _: f"({rule.check})", rule.dead)}
        )
        return [Column("Dies if", [_roll(fates.dice_to_roll(whole, at, fall)) for at in heights_m], "roll")]
    damages = fates.damages(rule, np.array(heights_m), fall)
    rolls = [
        _roll(fates.dice_to_roll(rule, height, fall)) if highest else "none"
        for height, highest in zip(heights_m, damages.highest, strict=True)
    ]
    if np.all(damages.lowest == damages.highest):
        return [Column("Damage", rolls, "roll")]
    means = Column("Mean", [number(mean, pad=True) for mean in damages.mean.tolist()], group="Damage")
    return [Column("Roll", rolls, "roll", "Damage"), means]


def _roll(text: str) -> str:
    """A roll as it is said at the table. Of a long one only the dice are given, and the summary has the rest."""
    text = re.sub(r"^max\(([^(),]+), 0\)$", r"\1", text)
    text = re.sub(r"^\((\d+d\d+[\w!]*)\)", r"\1", text)
    text = re.sub(r"(\d+d\d+)cs>=(\d+)", r"hits on \1 (\2+)", text)
    if len(text) <= _LONGEST_ROLL:
        return typeset(text)
    dice = re.search(r"\d+d\d+", text)
    return f"{dice[0]}, as above" if dice else "as above"


def _thresholds(page: FallingSettings, rule: FallingRule) -> str:
    heights = thresholds(rule, page.your_fall)
    reached = [
        f"{verb} from {height_text(page, height)}"
        for verb, height in zip(("can kill", "kills half", "always kills"), heights, strict=True)
        if height is not None
    ]
    return f"A fall {', '.join(reached) or 'never kills'}."
