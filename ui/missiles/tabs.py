"""The Missiles page's further views."""

import math
from typing import ClassVar

from core.missiles.comparison import compared_weapon
from core.missiles.reality import reality
from core.rules.games import GameRule
from core.rules.missiles import MissileRule
from core.rules.notes import notes
from core.units import convert
from ui.kit import blocks
from ui.kit.answer import Answer, show_answer
from ui.kit.charts import show_chart
from ui.kit.choices import Tab, Tabs
from ui.kit.settings import Setting
from ui.kit.tables import show_table
from ui.kit.view import View, with_your_rule
from ui.kit.who import show_party_entry
from ui.missiles import archery, ballistics, bands, shortcuts
from ui.missiles.answer import party_chances
from ui.missiles.drawing import show_side_view
from ui.missiles.settings import JUST_A_RANGE, MissileSettings

_NO_SHOT = "No shot gets ahead of the shooter at the target's height, so there is nothing to draw."


def ranges(view: View[MissileSettings]) -> None:
    settings = view.settings
    show_chart(bands.bands_chart(settings, indoors=False), key="missiles-outdoors")
    show_chart(bands.bands_chart(settings, indoors=True), key="missiles-indoors")
    _, projectile = compared_weapon(settings.armament)
    whose = ""
    if settings.armament.kind is None:
        whose = "No game lists this missile, so these are longbows."
    elif settings.weapon == JUST_A_RANGE:
        whose = (
            "These are the games' ranges for what your missile flies like, and not the range that you typed."
        )
    show_table(
        bands.ranges_table(settings),
        whose,
        "The floor is level, the air still and the drag on. The real range is a model, whose launch speed is "
        f"{projectile.basis['speed']}. {projectile.known}",
        "Type a ceiling above to change what “indoors” means." if math.isinf(settings.ceiling) else "",
        key="missiles-ranges",
    )


def hit(view: View[MissileSettings]) -> None:
    settings, real = view.settings, reality()
    view.row("archer", "size", "compare")
    show_chart(archery.hit_chart(settings), key="missiles-hit")
    width = settings.length(2 * convert(real.sizes[settings.size].radius_ft, "ft", "m"), 2)
    archer = (
        f"The real archer has a handicap of {real.archery.archers[settings.archer].handicap:g}, and shoots at a disc "
        f"{width} across. The model was made for ranges up to 100 yards, and knows nothing of fear or haste."
    )
    stand_ins = (
        f"{entry.name}, not confirmed: {entry.rule.source.unconfirmed}."
        for entry in settings.every_entry
        if entry.rule.source.unconfirmed
    )
    small_print = (
        archer,
        f"{notes('missiles').method('The grade')} {blocks.cut_offs(notes('missiles'))}",
        " ".join(stand_ins),
    )
    show_table(archery.grades_table(settings), *small_print, key="missiles-grades")


def ceilings(view: View[MissileSettings]) -> None:
    settings = view.settings
    if chart := ballistics.ceiling_chart(settings):
        show_chart(chart, key="missiles-ceiling")
        blocks.note(
            "A long shot needs a high arc, so a ceiling matters until it is about a quarter of the range above "
            "the hand. Without air, a range R under a ceiling H becomes √(R − 2H) × (√(2H) + √(2H − 2h)) for a "
            "target at height h, with both heights measured from the hand."
        )
    else:
        blocks.note(_NO_SHOT)
    aim = settings.length(settings.scene.target_height_m)
    drag = f"the drag of a {settings.projectile.name.lower()}" if settings.drag else "no drag"
    small_print = (
        f"On a level floor, at a target {aim} high, with {drag}. Change the "
        "launch height above for another creature. The bluer the cell, the more is lost. "
        "A target below the hand adds a little, and a dash means no shot."
    )
    show_table(ballistics.ceiling_table(settings), small_print, key="missiles-ceilings")


def elevation(view: View[MissileSettings]) -> None:
    show_chart(ballistics.elevation_chart(view.settings), key="missiles-elevation")
    blocks.note(
        "Under the open sky. Without drag, a target is in reach when its direct distance is at most the range plus "
        "the drop. The game Explore estimates that distance, and never allows more than twice the range."
    )


def arcs(view: View[MissileSettings]) -> None:
    if fan := ballistics.fan_chart(view.settings):
        show_side_view(fan, key="missiles-fan")
    else:
        blocks.note(_NO_SHOT)
    if speeds := ballistics.speeds_chart(view.settings):
        show_side_view(speeds, key="missiles-speeds")
    else:
        blocks.note(
            "Launch speeds can be compared only for a target that is ahead, and that some launch can reach."
        )


def shortcut_rules(view: View[MissileSettings]) -> None:
    settings = view.settings
    entry, _ = settings.shortcuts
    blocks.show(
        blocks.paragraphs(blocks.markup("{}: {}", blocks.bold(blocks.game_name(entry)), entry.rule.summary))
    )
    exact = (
        "“Exact” has no drag, the true distance and no rounding to categories; its damage follows the energy "
        "at impact, at 2 for each doubling. All are floor to floor, under the open sky."
    )
    level = (
        "" if settings.elevation else "These rules matter most up or down a slope: try a target far below."
    )
    show_table(shortcuts.steps_table(settings), level, exact, key="missiles-steps")
    view.row("dive")
    roc = (
        "The rule takes the height as two thirds of the distance. Wind is left out. "
        "In Explore's own example, a roc dives 440 ft a round at a bow with a range of 960 ft."
    )
    show_table(shortcuts.dive_table(settings), roc, key="missiles-dive")


def party(view: View[MissileSettings], entry: GameRule[MissileRule]) -> None:
    settings = view.settings
    show_party_entry(view, entry.rule)
    if settings.party and not settings.is_party:
        show_answer(Answer("If each of them takes this shot:", members=party_chances(settings)))


TABS = {
    "ranges": Tab("How far?", ranges),
    "hit": Tab("Chance to hit", hit),
    "party": Tab("Party", with_your_rule(MissileRule, party)),
    "ceilings": Tab("Under a ceiling", ceilings, group="The flight"),
    "elevation": Tab("Up or down", elevation, group="The flight"),
    "arcs": Tab("Low and high arcs", arcs, group="The flight"),
    "shortcuts": Tab("The game Explore's rules", shortcut_rules, group="The flight"),
}


class MissilesPage(MissileSettings):
    tab = Setting(Tabs(TABS, "ranges"))
    tab_settings: ClassVar = {"hit": ["compare"], "shortcuts": ["dive"]}
