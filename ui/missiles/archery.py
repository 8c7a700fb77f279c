"""Each game's chance to hit, against real archers'."""

from dataclasses import replace

import numpy as np

from core.missiles import comparison
from core.missiles.grading import grade_attack
from core.missiles.reality import reality
from core.missiles.rulings import Attack
from core.rules.missiles import MissileRule
from ui.kit import blocks
from ui.kit.charts import Axis, Chart, chance_axis
from ui.kit.numbers import round_up
from ui.kit.tables import Cell, Table, chance_cell
from ui.kit.text import number, percent
from ui.missiles.settings import MissileSettings, at_any_distance
from ui.missiles.words import character, row_heading


def _real_text(chance: float) -> str:
    """The model's chance never quite reaches 0 or 1."""
    return percent(chance, possible=True, certain=False)


def hit_chart(settings: MissileSettings) -> Chart:
    here = np.array(settings.scene.distance_m)
    end = round_up(settings.shown(max(reality().archery.graded_m[1], min(float(here), 400))))
    curves, attacks = _hit_curves(settings, end)
    readings = [
        "",  # The band has none.
        _real_text(float(comparison.real_hit_chance(settings.archer, settings.size, here))),
        *(percent(float(attack.hit_chance(here))) for attack in attacks),
    ]
    legend = [key | {"reading": reading} for key, reading in zip(curves.legend, readings, strict=True)]
    chart = replace(curves, legend=legend, shapes=[], annotations=[])
    if settings.distance <= end:
        chart.mark(x=settings.distance, label=settings.length(float(here)))
    return chart


@at_any_distance
def _hit_curves(settings: MissileSettings, end: float) -> tuple[Chart, list[Attack]]:
    archers, weapon = reality().archery.archers, reality().archery.weapon
    charted = (entry for entry in settings.on_chart(MissileRule) if weapon in entry.rule.weapons)
    armed = [(entry, settings.shooter.attack(entry, weapon)) for entry in charted]
    # Every curve is read at the same points, and on both sides of each step, so that hover reads them all.
    edges = np.array([band.end_m for _, attack in armed for band in attack.bands])
    metres = np.unique(np.r_[np.linspace(0, settings.metres(end), 101), edges - 1e-4, edges + 1e-4])
    metres = metres[metres <= settings.metres(end)]
    x = settings.shown(metres)
    chances = {archer: comparison.real_hit_chance(archer, settings.size, metres) for archer in archers}
    own = chances[settings.archer]
    who = archers[settings.archer].name.lower()
    half = (
        f"half the time at {settings.at_most(np.interp(-0.5, -own, metres), 0)}"
        if own[-1] < 0.5
        else "more often than not"
    )
    chart = Chart(
        f"With a longbow, a real {who} hits a {settings.size} target {half}",
        Axis("Distance", settings.unit, (0, end)),
        chance_axis("Chance to hit with a longbow, outdoors"),
        "Each game's rules with no cover, and the Archery GB handicap model.",
    )
    worst, *_, best = chances.values()
    chart.band("Real archers, beginner to elite", x, worst, best)
    texts = [_real_text(chance) for chance in own.tolist()]
    chart.line(f"Real {who} (a model)", x, own, weight="reality", texts=texts)
    for entry, attack in armed:
        chart.game(entry, x, attack.hit_chance(metres), yours=entry == settings.entry)
    return chart, [attack for _, attack in armed]


def grades_table(settings: MissileSettings) -> Table:
    graded, here = _graded(settings), np.array(settings.scene.distance_m)
    return Table(
        f"Each game's longbow against a real {reality().archery.archers[settings.archer].name.lower()}",
        ["Game", "Grade", "Off by (points)", "Which way", f"At {settings.length(float(here))}"],
        [[*cells, chance_cell(float(attack.hit_chance(here)))] for _, attack, cells in graded],
        highlight=next((row for row, (yours, _, _) in enumerate(graded) if yours), None),
    )


@at_any_distance
def _graded(settings: MissileSettings) -> list[tuple[bool, Attack, list[str | Cell]]]:
    """From the closest game: whether it is yours, its attack, and its cells."""
    armed = settings.shooter.armed_with(reality().archery.weapon)
    grades = [(grade_attack(attack, settings.archer), entry, attack) for entry, attack in armed]
    grades.sort(key=lambda row: (row[1].rule.stand_in_dice, row[0].gap))
    return [
        (
            entry == settings.entry,
            attack,
            [
                row_heading(blocks.game_name(entry), character(entry.rule, attack.traits)),
                "not graded" if entry.rule.stand_in_dice else blocks.grade(grade.letter),
                Cell(number(grade.gap, 1, pad=True), grade.gap),
                "Too easy" if grade.lean > 0 else "Too hard",
            ],
        )
        for grade, entry, attack in grades
    ]
