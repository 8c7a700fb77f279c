"""The Skills page's tables, but for the heat map."""

from collections.abc import Mapping, Sequence

from core.rules.base import Trait
from core.rules.games import GameRule
from core.rules.skills import SkillRule
from core.skills import OddsGrid, grid
from core.skills.grading import describe
from core.skills.matching import ladder, translations
from core.skills.phrases import noun, phrase, value_text
from core.skills.quirks import Quirk, quirks
from core.skills.shapes import shape
from core.skills.worth import Improvement
from ui.kit import blocks
from ui.kit.tables import Cell, Table, chance_cell
from ui.kit.text import capital, number, percent
from ui.skills import words
from ui.skills.settings import SkillSettings
from ui.skills.words import points_text

Row = Sequence[str | Cell]
Entries = Sequence[GameRule[SkillRule]]


def _name(settings: SkillSettings, entry: GameRule[SkillRule]) -> str:
    """A game's only rule may have a name that people know it by, such as Silhouette."""
    return blocks.game_name(entry, full=settings.readings or len(entry.game.skills) == 1)


def _step_text(trait: Trait, start: int, end: int) -> str:
    return f"{capital(noun(trait))} {value_text(trait, start)} → {value_text(trait, end)}"


def _points_cell(change: float) -> Cell:
    return Cell(points_text(change), 100 * change)


def _yours(settings: SkillSettings, listed: Entries) -> int | None:
    return listed.index(settings.entry) if settings.entry in listed else None


def worth_table(settings: SkillSettings, rule: SkillRule, steps: Mapping[str, Improvement]) -> Table:
    rows: list[Row] = []
    for name, step in steps.items():
        trait = rule.all_traits[name]
        change = _step_text(trait, settings.case[name], step.value)
        rows.append([change, chance_cell(step.chance), _points_cell(step.gain)])
    title = f"Ways to improve on {percent(settings.chance)}"
    return Table(title, ["Change", "New chance", "Gain (points)"], rows)


def ladder_table(settings: SkillSettings, rule: SkillRule, table: OddsGrid, skill: int) -> Table:
    rows: list[Row] = [
        [
            f"{match.wanted:.0%}",
            capital(phrase(rule.difficulty, match.difficulty)),
            chance_cell(match.chance),
        ]
        for match in ladder(table, skill)
    ]
    title = f"From easy to a long shot, for {'the party' if settings.is_party else phrase(rule.skill, skill)}"
    return Table(title, ["Chance wanted", "Set", "Exact chance"], rows)


def translation_table(settings: SkillSettings, listed: Entries) -> Table:
    rows: list[Row] = []
    for entry in listed:
        (match,) = translations(grid(entry.rule), settings.chance)
        roll = capital(words.match_text(entry.rule, match))
        rows.append([_name(settings, entry), roll, chance_cell(match.chance), _points_cell(match.gap)])
    title = f"This {percent(settings.chance)} task in every other game"
    return Table(title, ["Game", "Roll", "Chance", "Difference (points)"], rows)


def quirk_table(settings: SkillSettings, rule: SkillRule, found: Sequence[Quirk]) -> Table:
    rows: list[Row] = []
    for quirk in found:
        stepped, held = words.quirk_traits(rule, quirk)
        place = quirk.example(settings.difficulty if quirk.of_skill else settings.skill)
        others = words.values_text(held, [other.at for other in quirk.places if other != place])
        where = capital(phrase(held, place.at))
        if others:
            where += f" (also {others})"
        rows.append(
            [
                capital(quirk.outcome),
                _step_text(stepped, quirk.start, quirk.end),
                "Anywhere" if quirk.everywhere else where,
                chance_cell(place.before),
                chance_cell(place.after),
            ]
        )
    return Table(
        "Every place where the odds go wrong", ["Chance of", "Change", "Where", "Before", "After"], rows
    )


def games_table(settings: SkillSettings, listed: Entries) -> Table:
    rows: list[Row] = []
    for entry in listed:
        table = grid(entry.rule)
        fit = shape(table)
        rows.append(
            [
                _name(settings, entry),
                words.KINDS_OF_ROLL[entry.rule.family],
                describe(entry.rule).text,
                ", ".join(
                    dict.fromkeys(
                        "more skill" if quirk.of_skill else "harder tasks" for quirk in quirks(table)
                    )
                ),
                Cell(number(100 * fit.misfit, pad=True), 100 * fit.misfit) if fit else Cell(""),
            ]
        )
    rows += [
        [game.name + blocks.tag("not modelled"), "", "no curve", "", Cell("")]
        for game in settings.games
        if "skills" in game.unmodelled
    ]
    headings = ["Game", "The roll", "Its curve", "Odds go wrong with", "Unevenness (points)"]
    return Table("How each game rolls, and the curve that it makes", headings, rows, _yours(settings, listed))
