"""Breath: the time until trouble and until death, each game beside real people."""

from ui.breath.answer import answer
from ui.breath.tabs import BreathPage
from ui.capacity.spread import spread_chart
from ui.kit.charts import show_chart
from ui.kit.view import View
from ui.kit.who import show_character_remarks
from ui.movement.tabs import show_method
from ui.sitemap import PAGES


def show() -> None:
    view = View(BreathPage, PAGES["breath"].question)
    view.row("who", "system")
    view.row("traits")
    with view.more("More: cold water, rule variant") as opened:
        if opened:
            view.row("water", "variant")
    show_character_remarks(view)
    view.answer(answer(view.settings))
    show_chart(spread_chart(view.settings), key="breath")
    view.follow("traits", "who", "system", answer=answer, chart=spread_chart)
    view.row("compare", "units")
    view.tabs()
    show_method(view.settings)
    view.share()
