"""For each topic: each game's grade, why it earned it, and a small chart over reality."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

import streamlit as st

from core.grades import Grade
from core.rules.games import Game, GameRule, topic_entries
from core.rules.notes import notes
from core.units import Units
from ui.game.settings import GameSettings
from ui.kit import blocks
from ui.kit.blocks import joined, markup
from ui.kit.charts import Chart, show_chart
from ui.kit.page_links import Links
from ui.kit.topic import Review
from ui.report import grade_link, grades
from ui.topics import TOPICS, ListedTopic

_CHART_HEIGHT = 210


class Reviewed(NamedTuple):
    entry: GameRule[Any]
    review: Review


@lru_cache(maxsize=512)
def reviewed(game: Game, topic: str, units: Units) -> Reviewed | None:
    """The game's first rule for a topic, if it has one."""
    entry = topic_entries([game], topic).get(game.id)
    return Reviewed(entry, TOPICS[topic].load().section.review(entry, units)) if entry else None


@lru_cache(maxsize=128)
def _chart(games: tuple[Game, ...], topic: str, units: Units) -> Chart | None:
    found = [each for game in games if (each := reviewed(game, topic, units))]
    if chart := TOPICS[topic].load().section.chart(found, units):
        chart.height = _CHART_HEIGHT
        # The usual margins hold these ticks, and finding others would draw each chart twice.
        chart.layout |= {axis: {"automargin": False} for axis in ("xaxis", "yaxis")}
    return chart


def _no_rule(game: Game, topic: str) -> str:
    known = game.unmodelled.get(topic)
    lead = "The game has no such rule." if known and known.absent else "We have no rule."
    return markup(
        '<span class="rc-no-rule">{} {}</span>{}',
        lead,
        known.why if known else "",
        blocks.tag(known.tag if known else ""),
    )


def _verdict(settings: GameSettings, game: Game, topic: str) -> str:
    name = markup("<b>{}{}:</b> ", blocks.swatch(game.colour), game.name) if settings.shown_games[1:] else ""
    if not (found := reviewed(game, topic, settings.units)):
        return markup("<p><span>{}{}</span></p>", name, _no_rule(game, topic))
    grade = grades(game)[topic]
    link = partial(grade_link, Links(settings), game, topic)
    letter, see = (
        (link(blocks.grade(grade.letter)), "") if isinstance(grade, Grade) else ("", link("See why"))
    )
    tag = blocks.tag(found.entry.rule.source.tag)
    other = notes(topic).other_grades.get(game.id)
    why = markup('<span class="rc-note">{}</span>', other) if other else ""
    return markup("<p>{}<span>{}{}{} {}{}</span></p>", letter, name, found.review.verdict, tag, see, why)


def _words(settings: GameSettings, topic: ListedTopic) -> str:
    """The topic's title, which opens its page on these games, and their verdicts."""
    first, *others = [game for game in settings.shown_games if topic.id in game.topics] or [settings.game]
    compare = {"compare": others[0].id} if others and "compare" in topic.load().settings.fields else {}
    link = Links(settings).to(topic.address, topic.title, system=first.id, units=settings.units, **compare)
    verdicts = joined(_verdict(settings, game, topic.id) for game in settings.shown_games)
    return markup("<h2>{}</h2>{}", link, verdicts)


def prepare_sections(settings: GameSettings) -> None:
    for topic in TOPICS:
        _chart(tuple(settings.shown_games), topic, settings.units)
    grades(settings.game)


def show_sections(settings: GameSettings) -> None:
    games = tuple(settings.shown_games)
    charts = {topic: _chart(games, topic, settings.units) for topic in TOPICS}
    with st.container(key="game-sections"):
        for topic, chart in charts.items():
            # Each keeps its place when empty, since a chart that moves is built anew.
            with st.container(key=f"section-{topic}", gap=None):
                if chart:
                    blocks.show(_words(settings, TOPICS[topic]), kind="verdicts")
                    show_chart(chart, key=topic, page=TOPICS[topic].address)
    uncharted = (_words(settings, TOPICS[topic]) for topic, chart in charts.items() if not chart)
    blocks.show(
        joined(markup('<div class="rc-verdicts">{}</div>', each) for each in uncharted), kind="uncharted"
    )
