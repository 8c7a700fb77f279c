"""The report card: games by topics."""

import math

import streamlit as st

from core.grades import Grade
from core.house.games import house_games
from core.rules.games import Game
from ui.home.settings import HomeSettings
from ui.kit import blocks
from ui.kit.blocks import markup
from ui.kit.page_links import Links
from ui.kit.tables import Cell, Table, mark_yours, show_table
from ui.kit.text import listed
from ui.kit.view import View
from ui.report import GRADE_SCALE, grade_link, grades, report_columns

# Added to a description's rank, so that it sorts after every letter.
_PAST_ANY_GAP = 1e6


class _Card(Table):
    def csv(self) -> bytes:
        """With the grades themselves, and not the numbers that they sort by."""
        rows = [[cell.text if isinstance(cell, Cell) else cell for cell in row] for row in self.rows]
        return Table(self.title, self.headings, rows).csv()


def _cell(links: Links, game: Game, topic: str, *, is_house: bool) -> Cell:
    grade = grades(game).get(topic)
    if grade is None:
        return Cell("", math.inf)
    shown: str
    if isinstance(grade, Grade):
        shown, order = blocks.grade(grade.letter), grade.gap
    else:
        shown, order = grade.text, _PAST_ANY_GAP + grade.rank
    link = grade_link(links, game, topic, shown)
    return Cell(link + blocks.tag("" if is_house else getattr(game, topic)[0].source.tag), order)


def _listed_games(settings: HomeSettings) -> list[Game]:
    house = house_games(settings.house)
    games = sorted(settings.games, key=lambda game: (game not in house, not game.popular, -len(game.topics)))
    return [
        game
        for game in games
        if settings.every_game or game.popular or len(game.topics) > 1 or game in (*house, settings.game)
    ]


def card_table(settings: HomeSettings) -> Table:
    links, house, games = Links(settings), house_games(settings.house), _listed_games(settings)
    rows: list[list[str | Cell]] = [
        [
            links.to("game", game.name, system=game.id) + blocks.tag("house rule" if game in house else ""),
            *(_cell(links, game, topic, is_house=game in house) for topic in report_columns()),
        ]
        for game in games
    ]
    headings = ["Game", *(column.heading for column in report_columns().values())]
    return _Card("Grades against reality, by game", headings, rows)


def _small_print() -> str:
    columns = report_columns().values()
    ungraded = listed(list(dict.fromkeys(column.ungraded for column in columns if column.ungraded)), "or")
    meanings = " ".join(column.meaning for column in columns if column.meaning)
    return f"{GRADE_SCALE} A blank means that we have no rule, and {ungraded} is not graded. {meanings}"


def show_card(view: View[HomeSettings]) -> None:
    blocks.show(
        markup('<h2 id="report-card">The report card</h2>'),
        blocks.paragraphs(
            "Choose a game to see how real it is and make it yours, or a grade to see how it was earned."
        ),
    )
    view.row("system", "units", "every_game")
    with st.container(key="report-card"):
        show_table(
            card_table(view.settings),
            _small_print(),
            "† We could not confirm all of this rule.",
            key="report-card",
        )
        ids = [game.id for game in _listed_games(view.settings)]
        mark_yours(ids.index(view.settings.system), picks=ids)
