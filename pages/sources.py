"""Sources: every rule and real-world figure, with its citation and its status."""

from ui import blocks
from ui.sources import CREDITS, SourcesSettings, credits_text, key_to_tags, titles, topic_sources
from ui.view import View


def _open_tab(view: View[SourcesSettings]) -> None:
    settings = view.settings
    blocks.show(credits_text() if settings.tab == CREDITS else topic_sources(settings.games, settings.tab))


def show() -> None:
    view = View(SourcesSettings, "Where do these numbers come from?")
    blocks.show(key_to_tags())
    view.tabs(dict.fromkeys(titles(), _open_tab))
    view.share()
