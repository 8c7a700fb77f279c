"""A rule's results at each score, for a tab and for the GM screen, and for each of the party."""

from collections.abc import Sequence
from typing import Any

from core.capacity.amounts import Character
from core.rules.base import Trait
from core.rules.capacity import MovementRule
from core.rules.games import GameRule
from ui.capacity.words import character_name
from ui.kit.games import PageSettings
from ui.kit.page_links import choosing, settings_of
from ui.kit.panel import Column, Panel, character_note, clipped
from ui.kit.tables import Cell, Table
from ui.movement.settings import MovementSettings

TYPICAL = "Where there is a roll, this is the most that is reached at least half the time."
_LONG_SCALE = 50  # one with more scores than this goes in fives
_TAB_ROWS, _PANEL_ROWS = 30, 11


def listed_scores(trait: Trait, rows: int) -> list[int]:
    """Round ones, from a little under the average upwards."""
    step = 5 if trait.max - trait.min > _LONG_SCALE else 1
    every = [score for score in range(trait.min, trait.max + 1) if (score - trait.default) % step == 0]
    start = max(min(every.index(trait.default) - rows // 4, len(every) - rows), 0)
    return every[start : start + rows]


def _at_scores(rule: MovementRule, character: Character, scores: Sequence[int]) -> list[Character]:
    return [{**character, rule.score_name: score} for score in scores]


def score_table(settings: MovementSettings, entry: GameRule[MovementRule]) -> Table:
    rule, own = entry.rule, settings.traits[entry.rule.score_name]
    scores = sorted({own, *listed_scores(rule.score_trait, _TAB_ROWS)})
    columns = settings.columns(rule, _at_scores(rule, settings.traits, scores))
    rows: list[list[str | Cell]] = [
        [rule.score_trait.text(score), *map(Cell, texts)]
        for score, *texts in zip(scores, *columns.values(), strict=True)
    ]
    label = rule.score_trait.label
    return Table(
        f"{entry.name}, at each {label}", [rule.score_trait.heading, *columns], rows, scores.index(own)
    )


def party_table(settings: MovementSettings, rule: MovementRule) -> Table:
    members = settings.members
    columns = settings.columns(rule, list(members.values()))
    rows: list[list[str | Cell]] = [
        [name, character_name(rule, members[name]), *map(Cell, texts)]
        for name, *texts in zip(members, *columns.values(), strict=True)
    ]
    return Table("Each of them", ["Name", "Score", *columns], rows)


def panel_traits(_screen: PageSettings, entry: GameRule[MovementRule]) -> dict[str, Trait]:
    return entry.rule.other_traits


def panel(
    model: type[MovementSettings], screen: PageSettings, entry: GameRule[Any], character: dict[str, int]
) -> Panel:
    rule, page = entry.rule, settings_of(model, screen, **choosing(entry))
    scores = listed_scores(rule.score_trait, _PANEL_ROWS)
    columns = page.columns(rule, _at_scores(rule, character, scores))
    assert page.real is not None
    median = page.real_text(float(page.real.quantile(0.5)))
    return Panel(
        [
            Column(
                clipped(rule.score_trait.heading),
                [clipped(rule.score_trait.text(score)) for score in scores],
                "text",
            ),
            *(
                Column(heading, cells, "number" if place else "key")
                for place, (heading, cells) in enumerate(columns.items())
            ),
        ],
        [
            character_note(rule.other_traits, character),
            "Rolls are typical ones." if rule.has_dice else "",
            f"Among real {page.real_name}, the average person {page.wording.verb} {median}.",
        ],
    )
