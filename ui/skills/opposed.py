"""The Opposed tab: your chances against another character."""

from collections.abc import Mapping

from core.rules.games import GameRule
from core.rules.skills import SkillRule
from core.skills.answer import OpposedAnswer, opposed_answer
from core.skills.contests import contest_traits
from core.skills.phrases import how_it_is_decided, phrase
from ui.kit.answer import Answer, Share, show_answer
from ui.kit.blocks import bold, markup
from ui.kit.charts import show_chart
from ui.kit.text import listed, percent
from ui.kit.view import View
from ui.skills.charts import contest_chart
from ui.skills.settings import SkillSettings

# Each ending's name, its colour in the answer's bar, and its colour in the chart.
_ENDINGS = {
    "win": ("You win", "blue", "blue/75"),
    "tie": ("Tie", "grey", "muted/30"),
    "both_fail": ("Both fail", "purple", "purple/45"),
    "lose": ("They win", "orange", "orange/75"),
}


def opposed(view: View[SkillSettings], entry: GameRule[SkillRule]) -> None:
    settings = view.settings
    view.row("foe", "foe_variant", "foe_acts")
    found = opposed_answer(
        entry.rule, settings.case, settings.foe_rule, settings.foe_case, acting=not settings.foe_acts
    )
    show_answer(_in_words(settings, entry, found))
    bars = [
        (name, found.by_skill[ending], colour)
        for ending, (name, _, colour) in _ENDINGS.items()
        if found.by_skill[ending].any()
    ]
    show_chart(
        contest_chart(settings, entry, found.skills, found.by_skill["win"], bars), key="skills-opposed"
    )


def _in_words(settings: SkillSettings, entry: GameRule[SkillRule], found: OpposedAnswer) -> Answer:
    rule, chances, role = entry.rule, found.chances, ""
    if rule.opposed.depends_on_who_acts:
        role = " when you resist" if settings.foe_acts else " when you act"
    is_usual = rule is settings.foe_rule is entry.game.skills[0]
    sentence = markup(
        "With {}, against an opponent with {}, you win {} of the time{}.",
        _side_text(rule, settings.case, named=not is_usual),
        _side_text(settings.foe_rule, settings.foe_case, named=not is_usual),
        bold(percent(chances["win"])),
        role,
    )
    return Answer(
        sentence,
        outcomes=[
            Share(name, chances[ending], colour, is_headline=ending == "win")
            for ending, (name, colour, _) in _ENDINGS.items()
            if chances[ending] > 0
        ],
        notes=[" ".join(how_it_is_decided(rule, settings.difficulty))],
        tags=[rule.source.tag or ("unverified" if rule.opposed.unverified else "")],
    )


def _side_text(rule: SkillRule, values: Mapping[str, int], *, named: bool) -> str:
    """One side's skill, its other numbers that count and are not the usual ones, and its way of rolling."""
    counted = [
        name for name in contest_traits(rule) if name == "skill" or values[name] != rule.defaults[name]
    ]
    numbers = listed([phrase(rule.all_traits[name], values[name]) for name in counted])
    return f"{numbers} ({rule.name})" if named else numbers
