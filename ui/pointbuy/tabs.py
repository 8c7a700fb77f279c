"""The Point buy page's further views, for attributes against skills and for every game."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from core.pointbuy.answer import NoBuild
from core.pointbuy.frontiers import TooLargeError
from core.pointbuy.plan import Plan
from core.pointbuy.price_analysis import Prices
from core.pointbuy.request import Request
from core.rules.games import entries
from core.rules.notes import notes
from core.rules.pointbuy import PointBuyRule
from ui.kit import blocks
from ui.kit.charts import Chart, show_chart
from ui.kit.tables import show_table
from ui.kit.undo import act, show_last_action
from ui.kit.view import View
from ui.pointbuy import charts, tables
from ui.pointbuy.settings import PointBuySettings
from ui.pointbuy.solving import solve_skills

PageView = View[PointBuySettings]


def with_plan(draw: Callable[[PointBuySettings, Request, Plan], None]) -> Callable[[PageView], None]:
    """A view that needs a build to explain."""

    def show(view: PageView) -> None:
        found = solve_skills(view.settings).found
        if isinstance(found, NoBuild):
            blocks.note("There is no build to show yet. The answer above says why.")
            return
        try:
            draw(view.settings, found.request, found.plan)
        except TooLargeError as error:
            blocks.notice(str(error))

    return show


def with_prices(draw: Callable[[PointBuySettings, Prices], None]) -> Callable[[PageView], None]:
    """A view of one kind of skill, whatever is in the table."""

    def show(view: PageView) -> None:
        settings = view.settings
        if settings.usual_odds is None:
            blocks.note("This needs a game with a skill roll.")
            return
        with st.container(width=320):
            view.draw("kind")
        draw(settings, Prices.of(settings.rule, settings.odds, *settings.charted, settings.floor["floor"]))

    return show


def cost_chart(settings: PointBuySettings) -> Chart | None:
    """What `cost_by_level` draws, if anything."""
    found = solve_skills(settings).found
    try:
        return (
            None if isinstance(found, NoBuild) else charts.profile_chart(settings, found.request, found.plan)
        )
    except TooLargeError:
        return None


@with_plan
def cost_by_level(settings: PointBuySettings, request: Request, found: Plan) -> None:
    if chart := charts.profile_chart(settings, request, found):
        show_chart(chart, key="point-buy")


@with_plan
def build(settings: PointBuySettings, request: Request, found: Plan) -> None:
    moved = ", ".join(f"{name} {level:g}" for name, level in found.best.derived)
    show_table(
        tables.build_table(request, found.best),
        f"Chances are for your task ({settings.odds.task_text}). The total's is weighted by importance.",
        f"These attributes give {moved}." if moved else "",
        key="point-buy-build",
    )


@with_plan
def runners_up(settings: PointBuySettings, request: Request, found: Plan) -> None:
    unit = " “Lower” is in percentage points of success." if request.goal == "best" else ""
    show_table(
        tables.runners_up_table(request, found),
        f"Each is a separate build, with its skills bought to suit.{unit}",
        key="point-buy-others",
    )


@with_plan
def more_points(settings: PointBuySettings, request: Request, found: Plan) -> None:
    if chart := charts.budget_chart(settings, request, found):
        show_chart(chart, key="point-buy-budget")
    blocks.note(
        "Each budget is a separate build, so a larger one may drop what a smaller one bought. "
        "The next points, in the answer above, only add to your build.",
    )


@with_prices
def best_attribute(settings: PointBuySettings, prices: Prices) -> None:
    floor = settings.rule.level_text(prices.levels[0])
    show_table(
        tables.best_attribute_table(prices),
        f"For identical skills at your task ({settings.odds.task_text}), from your floor of {floor} up. "
        "Where a cell has two levels, or a range such as 8…11, they all cost the same. A dash is out of reach.",
        key="point-buy-attribute",
    )


@with_prices
def value_for_points(settings: PointBuySettings, prices: Prices) -> None:
    show_chart(charts.spending_chart(prices, charts.source(settings)), key="point-buy-spending")
    rule, odds = settings.rule, settings.odds
    hard, (first, last) = odds.against(rule.hard_difficulty), rule.usual_difficulties
    views = {
        "hard": (hard.task_text, (hard,)),
        "mean": (
            f"averaged over modifiers {first} to {last}".replace("-", "−"),
            tuple(map(odds.against, range(first, last + 1))),
        ),
    }
    for column, (key, (title, tasks)) in zip(st.columns(2, gap="medium"), views.items(), strict=True):
        with column:
            show_table(tables.value_table(prices, tasks, title), key=f"point-buy-{key}")
    blocks.note(
        "The cost of the attribute and one skill, divided by the chance in percent. Bluer is better value. "
        "A dash has no chance, or no net cost."
    )


def taxonomy(view: PageView) -> None:
    method = notes("pointbuy").method("Return on investment")
    settings = view.settings
    every = tuple(entries(settings.games, PointBuyRule).values())
    show_table(
        tables.taxonomy_table(every, settings.entry, settings.rule if settings.house_tables else None),
        "The small figures are the percentage points of success that each purchase in turn adds, per point spent.",
        "Prices can follow usefulness in play, follow the real effort of learning, be flat, or be arbitrary. "
        "SimAntics calls the first three utility, realism and constancy.",
        method,
        key="point-buy-taxonomy",
    )


def house_costs(view: PageView) -> None:
    settings = view.settings
    ranks = (
        " A skill's level here is counted from its attribute."
        if settings.rule.adds_attribute and settings.rule.skills
        else ""
    )
    scope = (
        "The imported character keeps its own prices."
        if settings.shows_character
        else "The budget is at the top of the page."
    )
    blocks.note(
        "A row of 0, then “1, 2, 4”, then 4 means that level 0 costs 1 point in all, level 1 costs 2, level 2 costs 4, "
        f"and each further level costs 4 more. Costs may be negative, or halves.{ranks} "
        f"{scope} All of it travels in the link."
    )
    view.draw("cost")
    with st.empty():
        blocks.notices(settings.cost_faults)
    printed = settings.controls["cost"].default
    restore = partial(act, "costs", "The costs are as printed.", cost=printed)
    st.button("Back to the printed costs", on_click=restore, disabled=settings.cost == printed)
    show_last_action("costs")
