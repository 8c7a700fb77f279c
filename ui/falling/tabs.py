"""The Falling page's further views."""

from typing import ClassVar

import streamlit as st

from core.falling.fates import HIGHEST_M
from core.rules.falling import FallingRule
from core.rules.games import GameRule
from core.rules.notes import notes
from ui.falling import charts, tables
from ui.falling.answer import impact_answer, party_answer, pit_answer, roll_in_words, safe_pit_answer
from ui.falling.settings import FallingSettings
from ui.kit import blocks
from ui.kit.answer import show_answer
from ui.kit.charts import show_chart
from ui.kit.choices import Tab, Tabs
from ui.kit.settings import Setting
from ui.kit.tables import show_table
from ui.kit.text import amount, listed, rounded_down
from ui.kit.view import View, with_your_rule
from ui.kit.who import show_party_entry

_DROPPED = "Dropped means out of the fight or worse: at 0 hit points, or the game's equivalent."


def every_game(view: View[FallingSettings]) -> None:
    settings = view.settings
    unmodelled = [game.name for game in settings.games if "falling" in game.unmodelled]
    missing = f"We could model no rule for {listed(unmodelled, 'or')}." if unmodelled else ""
    small_print = (
        f"For an average person. Heights are rounded up to the next {amount(0.1, settings.unit)}. "
        f"“Never” means at no height up to {amount(rounded_down(settings.shown(HIGHEST_M), 0), settings.unit)}."
    )
    view.draw("readings")
    show_table(tables.thresholds_table(settings), small_print, missing, key="falling-heights")


def damage(view: View[FallingSettings], entry: GameRule[FallingRule]) -> None:
    blocks.show(
        blocks.paragraphs(
            roll_in_words(view.settings),
            "" if entry.rule.damage else "This rule has no damage: the victim lives or dies.",
        )
    )
    if entry.rule.damage:
        show_chart(charts.damage_chart(view.settings, entry.rule), key="falling-damage")


def pit(view: View[FallingSettings]) -> None:
    settings = view.settings
    if entry := settings.entry:
        view.row("drops", "kills")
        show_answer(safe_pit_answer(settings, entry))
    view.row("chance")
    if entry and not settings.is_party:
        show_answer(pit_answer(settings, entry))
    show_table(tables.pit_table(settings), _DROPPED, key="falling-pit")


def party(view: View[FallingSettings], entry: GameRule[FallingRule]) -> None:
    settings = view.settings
    show_party_entry(view, entry.rule)
    if settings.party:
        show_answer(party_answer(settings, entry))
        depth = (
            f"“Drops at” is the first height with {settings.chance_text} to drop them. "
            "“How deep?” sets that chance."
        )
        show_table(tables.party_table(settings, entry.rule), _DROPPED, depth, key="falling-party")


def ranking(view: View[FallingSettings]) -> None:
    method = (
        "“Off by” is the average error in the chance of death, in percentage points, at each whole metre from "
        "1 to 40, for an average adult on hard ground. "
        "The SimAntics blog graded by its own view of realism and game balance."
    )
    view.draw("readings")
    with st.container(key="falling-ranking"):
        cut_offs = blocks.cut_offs(notes("falling"))
        show_table(tables.ranking_table(view.settings), method, cut_offs, key="falling-ranking")


def speed(view: View[FallingSettings]) -> None:
    show_chart(charts.speed_chart(view.settings), key="falling-speed")


def falling_body(view: View[FallingSettings]) -> None:
    view.row("posture", "mass", "altitude")
    show_answer(impact_answer(view.settings))
    show_chart(charts.physics_chart(view.settings), key="falling-physics")
    blocks.note("Posture and mass matter only here. None of this changes the games or the real curve.")


TABS = {
    "table": Tab("Deadly heights", every_game, group="Every game"),
    "ranking": Tab("Closest to reality", ranking, group="Every game"),
    "damage": Tab("Damage", with_your_rule(FallingRule, damage), for_one=True),
    "pit": Tab("How deep?", pit),
    "party": Tab("Party", with_your_rule(FallingRule, party)),
    "physics": Tab("Speed of the fall", falling_body, group="How fast?"),
    "speed": Tab("Beside a car crash", speed, group="How fast?"),
}


class FallingPage(FallingSettings):
    tab = Setting(Tabs(TABS, "table"))
    tab_settings: ClassVar = {
        "table": ["readings"],
        "ranking": ["readings"],
        "pit": ["chance", "drops", "kills"],
        "physics": ["posture", "mass", "altitude"],
    }
