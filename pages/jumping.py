"""Jumping: the gap to scale, and each game's jump beside real people's."""

from ui.capacity.spread import spread_chart
from ui.jumping.answer import answer
from ui.jumping.charts import gap_chart
from ui.jumping.tabs import JumpingPage, show_fall_link
from ui.kit.charts import show_chart
from ui.kit.view import View
from ui.kit.who import show_character_remarks
from ui.movement.tabs import show_method
from ui.sitemap import PAGES


def show() -> None:
    view = View(JumpingPage, PAGES["jumping"].question)
    view.row("who", "system")
    view.row("jump", "traits")
    view.row("gap")
    with view.more("More: the drop below, rule variant") as opened:
        if opened:
            view.row("drop", "variant")
    show_character_remarks(view)
    view.answer(answer(view.settings))
    show_chart(gap_chart(view.settings), key="jumping")
    view.follow("gap", "traits", "who", "system", answer=answer, chart=gap_chart)
    show_fall_link(view.settings)
    show_chart(spread_chart(view.settings), key="jumping-games")
    view.row("compare", "people", "units")
    view.tabs()
    show_method(view.settings)
    view.share()
