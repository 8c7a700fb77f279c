"""The panel of weights by score."""

from core.lifting.equivalents import first_equivalents
from core.lifting.lifts import load_table
from core.lifting.reality import figures
from core.rules.base import Trait
from core.rules.games import GameRule
from core.rules.lifting import LiftingRule
from ui.capacity.words import share_text, span_text
from ui.kit.games import PageSettings
from ui.kit.page_links import choosing, settings_of
from ui.kit.panel import Column, Panel, character_note, clipped, terse
from ui.kit.text import round_values
from ui.lifting.answer import least_share_text, load_number
from ui.lifting.settings import LiftingSettings

_MOST_ROWS = 42


def lifter_traits(_screen: PageSettings, entry: GameRule[LiftingRule]) -> dict[str, Trait]:
    """The traits beside Strength, less those that have rows of their own."""
    return {name: trait for name, trait in entry.rule.traits.items() if name not in entry.rule.tabulated}


def lifting_panel(screen: PageSettings, entry: GameRule[LiftingRule], character: dict[str, int]) -> Panel:
    rule, page = entry.rule, settings_of(LiftingSettings, screen, **choosing(entry))
    names, weights = load_table(rule, character)
    room = _MOST_ROWS - len(rule.extra_rows)
    scores = round_values(rule.score_range, all_up_to=room, most=room)
    rows = [*map(rule.score_range.index, scores), *range(len(rule.score_range), len(names))]
    best, unit = rule.best_heading, f"Weight ({page.unit})"
    columns = [Column(clipped(rule.strength.label), [clipped(names[row]) for row in rows], "text")]
    for heading, weight in weights.items():
        cells = [load_number(page, rule, kg) for kg in weight.typical[rows].tolist()]
        columns.append(Column(clipped(heading), cells, "key" if heading == best else "number", unit))
        if weight.rolled and heading == best:
            ends = zip(weight.low[rows].tolist(), weight.high[rows].tolist(), strict=True)
            columns.append(Column("9 rolls in 10", [span_text(page, *pair) for pair in ends], group=unit))
    lifts_kg, real = weights[best].typical[rows], "In real life"
    outlifted, text = "Outlifts (%)", share_text
    if rule.overhead_only:
        outlifted, text = "Outlifts at least (%)", least_share_text
    columns.append(Column(outlifted, terse(map(text, page.real.share_below(lifts_kg))), "real", real))
    equivalents = first_equivalents(lifts_kg.tolist(), overhead=rule.overhead_only)
    columns.append(Column("Strong enough to", equivalents, "aside", real))
    return Panel(
        columns,
        [
            character_note(rule.traits, character),
            "An unofficial stand-in for the game's table." if rule.unofficial else "",
            f"One {own.name} is {own.least:g} to {own.most:g} {rule.unit}."
            if (own := rule.counted_in)
            else "",
            "A rolled lift is the most that succeeds half the time." if weights[best].rolled else "",
            "Weights are rounded down." if rule.unit != page.unit else "",
            "Real adults' deadlifts (a model) are set against this overhead lift. "
            "Bodies are US adults' (NHANES); light and heavy are the 5th and 95th percentiles."
            if rule.overhead_only
            else _real_deadlifts(page),
        ],
    )


def _real_deadlifts(page: LiftingSettings) -> str:
    men, women = (page.real_text(figures().records[sex].kg) for sex in ("men", "women"))
    return (
        "Real adults' deadlifts are a model. Bodies: NHANES. Lifters: OpenPowerlifting. "
        f"The deadlift records are {women} and {men}."
    )
