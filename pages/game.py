"""A game's own page: how real is it?"""

from ui.game.sections import prepare_sections, show_sections
from ui.game.settings import GameSettings
from ui.kit import blocks
from ui.kit.text import not_markdown
from ui.kit.view import View
from ui.report import GRADE_SCALE


def show() -> None:
    view = View(GameSettings, lambda settings: f"How real is {not_markdown(settings.game.name)}?")
    view.row("system", "compare", "units")
    show_sections(view.settings)
    blocks.note(
        f"{GRADE_SCALE} Each grade is for an average person, under the game's usual rule. "
        "Choose a grade to see how it was earned, or a topic to change the character or the rule."
    )
    view.prepare("system", "compare", compute=prepare_sections)
    view.share()
