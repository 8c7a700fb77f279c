"""Falling: the chance of death against height, each game over the real curve."""

from ui.falling.answer import answer
from ui.falling.charts import height_chart
from ui.falling.method import show_method
from ui.falling.tabs import FallingPage
from ui.kit.charts import show_chart
from ui.kit.view import View
from ui.kit.who import show_character_remarks
from ui.sitemap import PAGES


def show() -> None:
    view = View(FallingPage, PAGES["falling"].question)
    view.row("who", "system", "traits")
    view.row("height")
    with view.more("More: surface, age, first aid, rule variant") as opened:
        if opened:
            view.row("surface", "age", "unaided", "variant")
    show_character_remarks(view)
    view.answer(answer(view.settings))
    show_chart(height_chart(view.settings), key="falling")
    view.follow("height", "traits", "who", "system", answer=answer, chart=height_chart)
    view.row("compare", "units")
    view.tabs()
    show_method(view.settings)
    view.share()
