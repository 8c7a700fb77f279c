"""The Lifting page's further views."""

from typing import ClassVar

from core.lifting.answer import party_lift
from core.lifting.lifts import alone
from core.rules.games import GameRule
from core.rules.lifting import LiftingRule
from ui.capacity.ranking import scores_table, show_ranking
from ui.kit.answer import show_answer
from ui.kit.charts import show_chart
from ui.kit.choices import Tab, Tabs
from ui.kit.settings import Setting
from ui.kit.tables import show_table
from ui.kit.view import View, with_your_rule
from ui.kit.who import show_party_entry
from ui.lifting import charts, tables
from ui.lifting.answer import (
    deadlift_answer,
    odds_answer,
    party_answer,
)
from ui.lifting.rescue import rescue_answer
from ui.lifting.settings import LiftingSettings

Page = View[LiftingSettings]
_TYPICAL = "A rolled lift is the heaviest that succeeds at least half the time."
_ROUNDED = "Weights are rounded down."


def loads(view: Page, entry: GameRule[LiftingRule]) -> None:
    settings = view.settings
    key = (
        "“Carry” brings no penalty." if entry.rule.carry else "",
        "“Lift” is off the ground." if entry.rule.lift else "The game gives no lift off the ground.",
        _TYPICAL if settings.population(entry).amounts.rolled else "",
        _ROUNDED,
        "“Have this score” is the share of the game's people who do.",
    )
    show_table(tables.loads_table(settings, entry), " ".join(filter(None, key)), key="lifting-loads")


def odds(view: Page, entry: GameRule[LiftingRule]) -> None:
    settings = view.settings
    view.row("weight")
    attempt = alone(entry.rule, settings.traits)
    show_answer(odds_answer(settings, entry, attempt))
    show_chart(charts.odds_chart(settings, entry, attempt), key="lifting-odds")


def party(view: Page, entry: GameRule[LiftingRule]) -> None:
    settings, rule = view.settings, entry.rule
    view.row("weight")
    show_party_entry(view, rule, also=rule.burden_traits)
    lift = party_lift(rule, list(settings.party.values()), settings.weight_kg)
    show_answer(party_answer(settings, entry, lift))
    if settings.pc:
        rolled = any(attempt.rolled for attempt in lift.alone)
        show_table(tables.party_table(settings, rule), _TYPICAL if rolled else "", key="lifting-party")
    if len(settings.pc) > 1:
        view.row("carried")
        show_answer(rescue_answer(settings, entry))


def you(view: Page) -> None:
    settings = view.settings
    view.row("deadlift")
    show_answer(deadlift_answer(settings))
    show_table(
        tables.your_scores_table(settings),
        "“Same weight” is the score that lifts what you do; “6 to 7” means that 6 lifts less and 7 more. "
        "“Same rank” is the score that ranks among the game's people as you do among real ones. The two differ "
        "wherever a game's people are stronger or weaker than life. An overhead lift is no deadlift, so it has no "
        "score for the same weight.",
        key="lifting-your-strength",
    )


def every_game(view: Page) -> None:
    settings = view.settings
    view.draw("readings")
    unmodelled = (
        f"{game.name} gives no weights. {game.unmodelled['lifting'].why}"
        for game in settings.games
        if "lifting" in game.unmodelled
    )
    small_print = f"{_TYPICAL} {_ROUNDED} A dash means that we have no such figure for the game."
    show_table(tables.games_table(settings), small_print, *unmodelled, key="lifting-games")
    show_table(scores_table(settings), key="lifting-scores")


def real_people(view: Page) -> None:
    show_chart(charts.percentile_chart(view.settings), key="lifting-percentiles")
    view.draw("linear")
    show_table(
        tables.rules_of_thumb_table(view.settings),
        "The average is the median. Our weakest are at the 5th percentile, the strong at the 95th, and the elite at "
        "the 99.9th.",
        key="lifting-rules-of-thumb",
    )
    show_chart(charts.body_chart(view.settings), key="lifting-bodies")


_CAN_THEY, _GAMES = "Can they lift it?", "Closest to reality"
TABS = {
    "ranking": Tab("Grades", show_ranking, group=_GAMES),
    "games": Tab("An average person in each", every_game, group=_GAMES),
    "odds": Tab("One character", with_your_rule(LiftingRule, odds), group=_CAN_THEY, for_one=True),
    "party": Tab("Party", with_your_rule(LiftingRule, party), group=_CAN_THEY),
    "loads": Tab("Carry and drag", with_your_rule(LiftingRule, loads), for_one=True),
    "you": Tab("What is my Strength?", you),
    "people": Tab("Real people", real_people),
}


class LiftingPage(LiftingSettings):
    tab = Setting(Tabs(TABS, "ranking"))
    tab_settings: ClassVar = {
        "ranking": ["readings"],
        "games": ["readings"],
        "you": ["readings", "deadlift"],
        "odds": ["weight"],
        "party": ["weight"],
        "people": ["linear"],
    }
