"""For each topic: each game's grade, why it earned it, and a small chart over reality."""

from functools import lru_cache, partial
from typing import Any, NamedTuple

from core.campaign.campaign import Campaign
from core.grades import Grade
from core.rules.games import Game, GameRule, topic_entries
from core.rules.notes import notes
from core.units import Units
from ui.game.settings import GameSettings
from ui.kit import blocks
from ui.kit.blocks import joined, markup, sources_address
from ui.kit.charts import Chart
from ui.kit.frames import Frame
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


def _verdict(settings: GameSettings, links: Links, game: Game, topic: str) -> str:
    name = markup("<b>{}{}:</b> ", blocks.swatch(game.colour), game.name) if settings.shown_games[1:] else ""
    if not (found := reviewed(game, topic, settings.units)):
        return markup("<p><span>{}{}</span></p>", name, _no_rule(game, topic))
    grade = grades(game)[topic]
    link = partial(grade_link, links, game, topic)
    letter, see = (
        (link(blocks.grade(grade.letter)), "") if isinstance(grade, Grade) else ("", link("See why"))
    )
    tag = blocks.tag(found.entry.rule.source.tag)
    other = notes(topic).other_grades.get(game.id)
    why = markup('<span class="rc-note">{}</span>', other) if other else ""
    return markup("<p>{}<span>{}{}{} {}{}</span></p>", letter, name, found.review.verdict, tag, see, why)


def _words(settings: GameSettings, links: Links, topic: ListedTopic) -> str:
    """The topic's title, which opens its page on these games, and their verdicts."""
    first, *others = [game for game in settings.shown_games if topic.id in game.topics] or [settings.game]
    compare = {"compare": others[0].id} if others and "compare" in topic.load().settings.fields else {}
    link = links.to(topic.address, topic.title, system=first.id, units=settings.units, **compare)
    verdicts = joined(_verdict(settings, links, game, topic.id) for game in settings.shown_games)
    return markup('<div class="rc-verdicts"><h2>{}</h2>{}</div>', link, verdicts)


def question(settings: GameSettings) -> str:
    return f"How real is {settings.game.name}?"


def sections(settings: GameSettings, campaign: Campaign) -> Frame:
    """`SectionsContent` in assets/messages.d.ts. It needs no session, so it is also another game's frame."""
    links, found = Links(settings, campaign), []
    for topic in TOPICS.values():
        chart = _chart(tuple(settings.shown_games), topic.id, settings.units)
        source = {"sourceLink": sources_address(topic.address, system=settings.system)}
        found.append(
            {
                "topic": topic.id,
                "html": str(_words(settings, links, topic)),
                "chart": chart and chart.content(topic.id) | source,
            }
        )
    return {"question": question(settings), "sections": found}
