"""The Skills page's chart, and its further views."""

from collections.abc import Iterable
from itertools import groupby
from typing import ClassVar

import streamlit as st

from core.dice import DiceError
from core.rules.games import GameRule
from core.rules.notes import notes
from core.rules.skills import SkillRule
from core.skills import grid
from core.skills.alignment import aligned
from core.skills.grading import widest_real_gap
from core.skills.groups import GROUP
from core.skills.matching import difficulty_for, neighbours, translations
from core.skills.phrases import phrase
from core.skills.quirks import clearest_example, quirks, quirks_here
from core.skills.worth import steps_up
from ui.kit import blocks
from ui.kit.answer import Answer, Figure, show_answer
from ui.kit.blocks import bold, markup
from ui.kit.charts import Chart, show_chart
from ui.kit.choices import Tab, Tabs
from ui.kit.settings import Setting
from ui.kit.tables import mark_yours, show_table
from ui.kit.text import listed, not_markdown, number, percent
from ui.kit.view import View, with_your_rule
from ui.kit.who import show_party_entry
from ui.skills import charts, comparison, tables, words
from ui.skills.answer import answer
from ui.skills.group import SUCCEEDS, group_answer, group_chart
from ui.skills.heatmap import heat_table, your_cell
from ui.skills.opposed import opposed
from ui.skills.settings import SkillSettings

Page = View[SkillSettings]
Yours = GameRule[SkillRule]

_ONE_SCALE = (
    "Every curve is slid and stretched to agree in the middle, so compare the ends: "
    "how soon success becomes certain, and how soon it becomes hopeless."
)
_EXACTLY = (
    "Each cell is the chance that the roll is good enough for this column, but not for the next. "
    "Where the columns are hits, that is the chance of exactly so many."
)


def _computable(entries: Iterable[Yours]) -> list[Yours]:
    """Leaves out, with a notice, any house rule whose table cannot be computed."""
    kept, faults = [], []
    for entry in entries:
        try:
            grid(entry.rule)
            kept.append(entry)
        except DiceError as error:
            faults.append(f"{entry.name} is left out. {error.message}")
    if faults:
        blocks.notice(*faults)
    return kept


def _main_chart(settings: SkillSettings) -> Chart | None:
    draw = group_chart if settings.is_party else charts.curves_chart
    return draw(settings, settings.entry) if settings.entry else None


def show_curves(view: Page) -> None:
    settings = view.settings
    with st.container():
        if chart := _main_chart(settings):
            show_chart(chart, key="skills")
            view.follow("check", "who", "system", answer=answer, chart=_main_chart)
        if chart and not settings.is_party:
            if charts.is_thinned(settings):
                view.row("across", "every_level")
            else:
                view.row("across")
            _point_out_quirk(settings)


def _point_out_quirk(settings: SkillSettings) -> None:
    """One that begins or ends at this very check."""
    for quirk, place in quirks_here(settings.table, settings.skill, settings.difficulty)[:1]:
        example = words.quirk_text(settings.table.rule, quirk, place)
        blocks.note(markup("{} {}. {}", bold("A quirk:"), words.quirk_heading(quirk), example))


def against_reality(view: Page) -> None:
    settings = view.settings
    view.row("real", "units")
    found = [(settings.entry, aligned(settings.entry.rule, settings.case))] if settings.entry else []
    found += [(entry, aligned(entry.rule)) for entry in _computable(settings.others(SkillRule))]
    curves = [(entry, curve) for entry, curve in found if curve]
    flat = [
        f"{entry.name} never passes through an even chance, so it is not drawn."
        for entry, curve in found
        if not curve
    ]
    show_chart(comparison.aligned_chart(settings, curves), key="skills-aligned")
    view.row("compare")
    blocks.note(_ONE_SCALE, comparison.real_feats(settings) if settings.entry else "", *flat)
    if curves:
        small_print = (
            "A gap is the average distance between two curves, in percentage points. Real tasks differ from each "
            f"other by up to {number(widest_real_gap())} points, so do not rank games by a smaller difference."
        )
        show_table(comparison.alignment_table(settings, curves), small_print, key="skills-alignment")


def whole_table(view: Page, entry: Yours) -> None:
    settings = view.settings
    view.row("cells", "columns")
    table = heat_table(settings)
    with st.container(key="skills-heat"):
        thinned = (
            "Some columns are left out to fit the page. The CSV has them all." if table.is_thinned else ""
        )
        exactly = _EXACTLY if settings.cells == "exactly" else ""
        show_table(table, exactly, thinned, key=f"skills-{settings.system}")
        mark_yours(*your_cell(settings, table))


def one_more_point(view: Page, entry: Yours) -> None:
    settings = view.settings
    show_chart(charts.gain_chart(settings, entry), key="skills-gain")
    if steps := steps_up(entry.rule, settings.case):
        show_table(tables.worth_table(settings, entry.rule, steps), key="skills-steps")


def set_a_difficulty(view: Page, entry: Yours) -> None:
    settings, rule = view.settings, entry.rule
    view.row("wanted")
    table, skill = (settings.group_table, GROUP) if settings.is_party else (settings.table, settings.skill)
    match = difficulty_for(table, skill, settings.wanted / 100)
    task = phrase(rule.difficulty, match.difficulty)
    sentence = markup(
        "So that {} about {}% of the time, {} {}."
        if settings.is_party
        else "To give a character with {} a chance of about {}%, {} {}.",
        SUCCEEDS[settings.goal]
        if settings.is_party
        else words.case_text(rule, {"skill": skill, **settings.traits}),
        number(settings.wanted),
        "set" if match.is_close else "the nearest that you can set is",
        bold(task),
    )
    easier, harder = neighbours(table, match)
    figures = [
        Figure(
            percent(near.chance),
            phrase(rule.difficulty, near.difficulty),
            entry.game.colour if near is match else "muted",
        )
        for near in (easier, match, harder)
        if near
    ]
    show_answer(Answer(sentence, figures))
    st.button(
        not_markdown(f"Use {task}"),
        key="skills-use",
        disabled=match.difficulty == settings.difficulty,
        on_click=lambda: view.change(check=view.settings.check | {"difficulty": match.difficulty}),
    )
    show_table(tables.ladder_table(settings, rule, table, skill), key="skills-ladder")


def party(view: Page, entry: Yours) -> None:
    show_party_entry(view, entry.rule)
    if view.settings.pc and not view.settings.is_party:
        view.row("goal")
        show_answer(group_answer(view.settings, entry))


def translate(view: Page, entry: Yours) -> None:
    settings = view.settings
    view.row("into", "readings")
    for other in _computable([settings.every_rule[settings.into]]):
        best, *more = translations(grid(other.rule), settings.chance, most=3)
        sentence = markup(
            "This {} task in {} is {} in {}{}",
            percent(settings.chance),
            entry.name,
            bold(words.match_text(other.rule, best)),
            other.name,
            "." if best.is_close else ", as nearly as that game allows.",
        )
        figures = [
            Figure(
                percent(match.chance),
                ("" if match is best else "or ") + words.match_text(other.rule, match),
                other.game.colour if match is best else "muted",
            )
            for match in (best, *more)
        ]
        show_answer(Answer(sentence, figures, tags=[other.rule.source.tag]))
    others = _computable(other for other in settings.in_tables(SkillRule) if other != entry)
    show_table(
        tables.translation_table(settings, others),
        notes("skills").method("Translation"),
        key="skills-translation",
    )


def show_quirks(view: Page, entry: Yours) -> None:
    settings, rule = view.settings, entry.rule
    found = quirks(settings.table)
    if not found:
        show_answer(
            Answer(f"{entry.name} has no quirks here: more skill never hurts, and a harder task is harder.")
        )
        odd = [other.name for other in _computable(settings.in_tables(SkillRule)) if quirks(grid(other.rule))]
        blocks.note(f"These games have some: {listed(odd)}.", notes("skills").method("Quirks"))
        return
    lines = []
    for heading, alike in groupby(found, words.quirk_heading):
        example = clearest_example(list(alike), settings.skill, settings.difficulty)
        lines.append(markup("{} {}", bold(f"{heading}."), words.quirk_text(rule, *example)))
    blocks.show(blocks.bullets(lines))
    with st.container(key="skills-quirks"):
        show_table(
            tables.quirk_table(settings, rule, found), notes("skills").method("Quirks"), key="skills-quirks"
        )


def every_game(view: Page) -> None:
    settings = view.settings
    view.draw("readings")
    unmodelled = (game.unmodelled["skills"].why for game in settings.games if "skills" in game.unmodelled)
    table = tables.games_table(settings, _computable(settings.in_tables(SkillRule)))
    show_table(
        table,
        *unmodelled,
        notes("skills").method("The kinds of roll"),
        notes("skills").method("The shape"),
        key="skills-games",
    )


_REAL, _ODDS, _GAMES = "Realistic?", "More odds", "Games"
TABS = {
    "reality": Tab("Against reality", against_reality, group=_REAL, for_one=True),
    "quirks": Tab("Quirks in the rule", with_your_rule(SkillRule, show_quirks), group=_REAL),
    "set": Tab("How hard?", with_your_rule(SkillRule, set_a_difficulty)),
    "opposed": Tab("Who wins?", with_your_rule(SkillRule, opposed), for_one=True),
    "table": Tab("The whole table", with_your_rule(SkillRule, whole_table), group=_ODDS),
    "point": Tab(
        "What is a point worth?", with_your_rule(SkillRule, one_more_point), group=_ODDS, for_one=True
    ),
    "party": Tab("Party", with_your_rule(SkillRule, party), group=_ODDS),
    "translate": Tab(
        "This roll in another game", with_your_rule(SkillRule, translate), group=_GAMES, for_one=True
    ),
    "games": Tab("How every game rolls", every_game, group=_GAMES),
}


class SkillsPage(SkillSettings):
    tab = Setting(Tabs(TABS, "reality"))
    tab_settings: ClassVar = {
        "reality": ["compare"],
        "table": ["cells", "columns"],
        "opposed": ["foe_variant", "foe", "foe_acts"],
        "set": ["wanted"],
        "translate": ["compare", "readings", "into"],
        "quirks": ["compare", "readings"],
        "games": ["compare", "readings"],
    }
