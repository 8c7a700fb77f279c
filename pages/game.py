"""A game's own page: how real is it?"""

from ui.game.sections import question, sections
from ui.game.settings import GameSettings
from ui.host.scripts import run_script
from ui.kit import blocks
from ui.kit.storage import storage
from ui.kit.text import not_markdown
from ui.kit.view import View
from ui.report import GRADE_SCALE


def show() -> None:
    view = View(GameSettings, lambda settings: not_markdown(question(settings)))
    campaign = storage().campaign
    view.row("system", "compare", "units")
    run_script("sections", sections(view.settings, campaign), key="sections")
    blocks.note(
        f"{GRADE_SCALE} Each grade is for an average person, under the game's usual rule. "
        "Choose a grade to see how it was earned, or a topic to change the character or the rule."
    )
    view.prepare("system", "compare", compute=lambda settings: sections(settings, campaign))
    view.share()
