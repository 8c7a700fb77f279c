"""The Running page's further views."""

from typing import ClassVar

from core.rules.games import GameRule
from core.rules.notes import notes
from core.rules.running import RunningRule
from ui.capacity.words import subject_name
from ui.kit.charts import show_chart
from ui.kit.choices import Tab, Tabs
from ui.kit.settings import Setting
from ui.kit.tables import Cell, Table, chance_cell, show_table
from ui.kit.text import capital
from ui.kit.view import View, with_your_rule
from ui.movement.tables import listed_scores
from ui.movement.tabs import shared_tabs
from ui.running.answer import CHASE_LENGTH, answer, outcome
from ui.running.charts import distance_chart
from ui.running.settings import RunningSettings

_PURSUERS = 8


def chase_table(settings: RunningSettings, entry: GameRule[RunningRule]) -> Table:
    rule, chosen = entry.rule, int(settings.pursuer)
    scores = sorted({chosen, *listed_scores(rule.score_trait, _PURSUERS)})
    chases = [settings.chase(rule, settings.traits, score) for score in scores]
    rows: list[list[str | Cell]] = [
        [rule.score_trait.text(score), capital(outcome(chase)), chance_cell(chase.chance)]
        for score, chase in zip(scores, chases, strict=True)
    ]
    return Table(
        f"Who catches {subject_name(settings, rule)}, from {settings.lead_text} behind",
        [f"Pursuer's {rule.score_trait.heading}", "What happens", f"Caught in {CHASE_LENGTH}"],
        rows,
        scores.index(chosen),
    )


def _chase(view: View[RunningSettings], entry: GameRule[RunningRule]) -> None:
    show_table(chase_table(view.settings, entry), notes("running").method("The chase"), key="running-chase")


def _distance(view: View[RunningSettings]) -> None:
    show_chart(distance_chart(view.settings), key="running-distance")


TABS = {
    "distance": Tab("Over a distance", _distance, for_one=True),
    "chase": Tab("Who catches them?", with_your_rule(RunningRule, _chase), for_one=True),
    **shared_tabs(RunningSettings, answer),
}


class RunningPage(RunningSettings):
    tab_settings: ClassVar = {"ranking": ["readings"]}
    tab = Setting(Tabs(TABS, "distance"))
