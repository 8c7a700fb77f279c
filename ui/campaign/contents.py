"""All that the campaign holds, each part with the way to it."""

from collections.abc import Iterable

import streamlit as st
from markupsafe import Markup

from core.campaign.campaign import Campaign, ViewKey
from core.campaign.characters import by_name
from core.campaign.party import party_in
from core.house.games import fault_in, house_game
from core.house.topics import TOPICS
from ui.kit import blocks
from ui.kit.blocks import joined, markup
from ui.kit.games import PageSettings
from ui.kit.page_links import Links
from ui.kit.settings import query_string
from ui.kit.storage import storage
from ui.kit.text import listed
from ui.kit.undo import show_last_action, undoable
from ui.kit.visit import SAVED_VIEW, visit
from ui.sitemap import PAGES


def _section(title: str, items: Iterable[tuple[str, str]], if_none: str = "") -> Markup:
    """Each item is a line and its small print."""
    lines = joined(markup('<li>{}<span class="rc-note">{}</span></li>', *item) for item in items)
    body = markup('<ul class="rc-saved">{}</ul>', lines) if lines else blocks.paragraphs(if_none)
    return markup("<h2>{}</h2>{}", title, body) if body else Markup()


def _house_rule(links: Links, text: str, place: int) -> tuple[str, str]:
    if fault := fault_in(text):
        return f"House rule {place + 1} cannot be used.", f"{fault} It stays in the campaign and its file."
    game = house_game(text, place + 1)
    summaries = (getattr(game, topic)[0].summary for topic in TOPICS if getattr(game, topic))
    return blocks.swatch(game.colour) + links.to("house-rules", game.name), " ".join(summaries)


def _parties(settings: PageSettings, links: Links, campaign: Campaign) -> list[tuple[str, str]]:
    names = {game.id: game.name for game in settings.games}
    return [
        (links.to("party", names[game], system=game), listed(list(by_name(party))))
        for game in campaign.games_with_party
        if game in names and (party := party_in(campaign, game))
    ]


def _view_link(key: ViewKey) -> Markup:
    link = {SAVED_VIEW: [key.kind if key.is_copy else "own"]} | ({"system": [key.game]} if key.game else {})
    number = key.kind.partition("-")[2]
    title = PAGES[key.page].title
    return markup(
        '<a href="./{}?{}">{}</a>', key.page, query_string(link), f"{title} ({number})" if number else title
    )


def _views(settings: PageSettings, keys: Iterable[ViewKey]) -> list[tuple[str, str]]:
    """One line for each game."""
    names = {game.id: game.name for game in settings.games} | {"": "Any game"}
    pages: dict[str, list[str]] = {}
    for key in keys:
        if key.page in PAGES:
            pages.setdefault(names.get(key.game, key.game), []).append(_view_link(key))
    return [(markup("{}: {}", blocks.bold(name), joined(each, " · ")), "") for name, each in pages.items()]


def _remove_copies() -> None:
    copies = [str(key) for key in storage().campaign.view_keys if key.is_copy]
    with undoable("copies", "Removed the other versions."):
        visit().save(lambda campaign: campaign.changed(dict.fromkeys(copies)))


def show_contents(settings: PageSettings, campaign: Campaign) -> None:
    links = Links(settings)
    rules = (_house_rule(links, text, place) for place, text in enumerate(campaign.house) if text)
    count = len(campaign.scene_ids)
    on_screen = markup(
        "{} on the {}.", f"{count} scene{'' if count == 1 else 's'}", links.to("screen", "GM screen")
    )
    blocks.show(
        _section(
            "Party",
            _parties(settings, links, campaign),
            markup("No party yet. Enter one on {}.", links.to("party", "Party")),
        ),
        _section(
            "Scenes", [], on_screen if count else "No scenes yet. Press “Save scene” beside any answer."
        ),
        _section(
            "House rules",
            rules,
            markup("No house rules yet. Make one on {}.", links.to("house-rules", "House rules")),
        ),
        _section(
            "Each page's last settings",
            _views(settings, (key for key in campaign.view_keys if not key.is_copy)),
            "No pages yet. Each page is saved as you change it, with any draft or imported character.",
        ),
        _section("Other versions", _views(settings, (key for key in campaign.view_keys if key.is_copy))),
    )
    if any(key.is_copy for key in campaign.view_keys):
        blocks.note(
            "These came from a link that you edited, a file or a second tab. "
            "They differ from your own pages, so both were kept."
        )
        st.button("Remove the other versions", key="remove-copies", on_click=_remove_copies)
    show_last_action("copies")
    if unknown := campaign.unknown_keys:
        blocks.note(
            "Your campaign has parts that this version of Reality Check cannot show: "
            f"{listed(unknown[:5])}. They are kept as they are."
        )
