"""Running: a chase, and each game's sprint beside real people's."""

from ui.capacity.spread import spread_chart
from ui.kit.charts import show_chart
from ui.kit.view import View
from ui.kit.who import show_character_remarks
from ui.movement.tabs import show_method
from ui.running.answer import answer
from ui.running.tabs import RunningPage
from ui.sitemap import PAGES


def show() -> None:
    view = View(RunningPage, PAGES["running"].question)
    view.row("who", "system")
    view.row("traits", "pursuer")
    view.row("lead")
    with view.more("More: rule variant, real people") as opened:
        if opened:
            view.row("variant", "people")
    show_character_remarks(view)
    view.answer(answer(view.settings))
    show_chart(spread_chart(view.settings), key="running")
    view.follow("lead", "pursuer", "traits", "who", "system", answer=answer, chart=spread_chart)
    view.row("compare", "units")
    view.tabs()
    show_method(view.settings)
    view.share()
