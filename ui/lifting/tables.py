"""The Lifting page's tables."""

from dataclasses import replace

from core.lifting import reality
from core.lifting.lifts import alone, average_lift_kg, character_row, load_table
from core.lifting.reality import People, Who
from core.rules.games import GameRule
from core.rules.lifting import LiftingRule
from ui.capacity.ranking import Cells, amount_cell, game_table
from ui.capacity.words import character_name, share_text, span_text
from ui.kit import blocks
from ui.kit.tables import Cell, Table, chance_cell
from ui.kit.text import number
from ui.lifting.answer import least_share_text, load_number, your_scores
from ui.lifting.settings import PEOPLE, LiftingSettings

_NONE = Cell("–")


def loads_table(settings: LiftingSettings, entry: GameRule[LiftingRule]) -> Table:
    rule, people = entry.rule, settings.population(entry)
    names, weights = load_table(rule, settings.traits)
    columns: dict[str, Cells] = {rule.strength.label: names}
    for heading, weight in weights.items():
        columns[f"{heading} ({settings.unit})"] = [
            Cell(load_number(settings, rule, kg), settings.shown(kg)) for kg in weight.typical.tolist()
        ]
        if weight.rolled:
            ends = zip(weight.low.tolist(), weight.high.tolist(), strict=True)
            columns[f"{heading}, 9 rolls in 10"] = [Cell(span_text(settings, *pair)) for pair in ends]
            columns[f"{heading}, worst roll"] = [amount_cell(settings, kg) for kg in weight.least.tolist()]
    outlifted = settings.real.share_below(weights[rule.best_heading].typical).tolist()
    outlifts, text = f"Outlifts real {settings.real_name}", share_text
    if rule.overhead_only:
        outlifts, text = f"{outlifts}, at least", least_share_text
    columns[outlifts] = [Cell(text(share), 100 * share) for share in outlifted]
    columns["Have this score"] = [*map(chance_cell, people.shares.tolist()), *[_NONE] * len(rule.extra_rows)]
    return Table(
        f"{entry.name}: what each score carries and lifts",
        list(columns),
        list(zip(*columns.values(), strict=True)),
        character_row(rule, settings.traits, weights[rule.best_heading]),
    )


def games_table(settings: LiftingSettings) -> Table:
    def cells(entry: GameRule[LiftingRule]) -> Cells:
        rule = entry.rule
        weights = (
            amount_cell(settings, average_lift_kg(rule, formula)) if formula else _NONE
            for formula in (rule.carry, rule.overhead, rule.lift, rule.drag)
        )
        return [rule.strength.text(rule.strength.default), *weights]

    headings = ["Score", *(f"{kind} ({settings.unit})" for kind in ("Carry", "Overhead", "Lift", "Drag"))]
    return game_table(settings, "What an average person manages in each game", headings, cells)


def your_scores_table(settings: LiftingSettings) -> Table:
    def cells(entry: GameRule[LiftingRule]) -> Cells:
        scores = your_scores(settings, entry)
        return [scores.get("weight", "–"), scores["percentile"]]

    return game_table(settings, "Your Strength in every game", ["Same weight", "Same rank"], cells)


def party_table(settings: LiftingSettings, rule: LiftingRule) -> Table:
    rows: list[Cells] = []
    attempts = [alone(rule, member) for member in settings.party.values()]
    for (name, member), attempt in zip(settings.party.items(), attempts, strict=True):
        chance = chance_cell(attempt.chance(settings.weight_kg))
        lift = Cell(settings.attempt_number(attempt), settings.shown(attempt.typical))
        rows.append([name, character_name(rule, member), lift, chance])
    weight = settings.weight_text(*attempts)
    headings = ["Name", "Score", f"{rule.best_heading} ({settings.unit})", f"Chance of {weight}"]
    return Table("Each of them alone", headings, rows)


def rules_of_thumb_table(settings: LiftingSettings) -> Table:
    rows: list[Cells] = []
    groups: dict[Who, People] = {who: replace(settings.real, who=who) for who in PEOPLE}
    for who, people in groups.items():
        median, multiples = reality.rules_of_thumb(people)
        name: str = PEOPLE[who] + blocks.tag("measured" if people.compete else "model")
        average = Cell(settings.real_number(median), settings.shown(median))
        rows.append([name, average, *(Cell(f"× {number(x)}", x) for x in multiples)])
    highlight = list(groups).index(settings.people)
    for who, blog in reality.figures().blog_multiples.items():
        name = f"{PEOPLE[who]}, as SimAntics had it"
        rows.append([name, _NONE, *(Cell(f"× {number(x)}", x) for x in blog)])
    headings = ["Who", f"Average ({settings.unit})", "Weakest", "Strong", "Elite", "Record"]
    return Table("Rules of thumb: the deadlift as a multiple of the average", headings, rows, highlight)
