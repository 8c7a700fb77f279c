"""The tabs that Jumping, Running and Breath all have, and their section on how it is computed."""

from collections.abc import Callable
from typing import Any

from core.capacity.samples import figures
from core.rules.games import GameRule
from core.rules.notes import notes
from ui.capacity.ranking import show_ranking
from ui.capacity.words import scores_text
from ui.kit import blocks
from ui.kit.answer import Answer, show_answer
from ui.kit.blocks import bold, markup
from ui.kit.choices import Tab
from ui.kit.party import EVERYONE, PARTY_TAB
from ui.kit.tables import show_table
from ui.kit.view import View, with_your_rule
from ui.kit.who import show_party_entry
from ui.movement.settings import MovementSettings
from ui.movement.tables import TYPICAL, party_table, score_table

Page = View[MovementSettings]


def _scores(view: Page, entry: GameRule[Any]) -> None:
    small_print = TYPICAL if entry.rule.has_dice else ""
    show_table(score_table(view.settings, entry), small_print, key=f"{entry.rule.topic}-scores")


def shared_tabs(model: type[MovementSettings], answer: Callable[[Any], Answer]) -> dict[str, Tab]:
    def party(view: Page, entry: GameRule[Any]) -> None:
        settings, rule = view.settings, entry.rule
        show_party_entry(view, rule, also=[rule.score_name])
        if settings.pc and not settings.is_party:
            show_answer(answer(settings.changed(who=EVERYONE)))
        if settings.pc:
            show_table(
                party_table(settings, rule), TYPICAL if rule.has_dice else "", key=f"{rule.topic}-party"
            )

    return {
        PARTY_TAB: Tab("Party", with_your_rule(model.rule_type, party)),
        "scores": Tab("Every score", with_your_rule(model.rule_type, _scores), for_one=True),
        "ranking": Tab("Closest to reality", show_ranking),
    }


def show_method(settings: MovementSettings) -> None:
    entry, topic, game = settings.entry, settings.rule_type.topic, ""
    if entry:
        scores = markup("{} {}", bold("Scores."), scores_text(settings, entry))
        game = blocks.rule_text(entry, scores, entry.rule.ungraded)
    cited = (blocks.cited(figures(topic).sources[key]) for key in settings.sample.cites)
    reality = blocks.paragraphs(notes(topic).method("Like with like"), *cited)
    blocks.method(game, markup("<h3>{}Reality</h3>{}", blocks.swatch("reality"), reality))
