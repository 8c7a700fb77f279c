"""Party: your characters, entered once for every page."""

from ui.kit import blocks
from ui.kit.page_links import Links
from ui.kit.party_table import show_party_table
from ui.kit.storage import storage
from ui.kit.view import View
from ui.party.settings import PartyPage
from ui.sitemap import PAGES
from ui.topics import TOPICS


def show() -> None:
    view = View(PartyPage, PAGES["party"].question)
    settings, campaign = view.settings, storage().campaign
    view.row("system", "every_trait")
    lender, sheet = settings.party_game(campaign), settings.sheet(campaign)
    blocks.note(
        "Type a row for each character, or paste them from a spreadsheet, headings and all. "
        "A blank cell gets the usual value: full health, and otherwise the average person's.",
        f"This is your {lender.name} party. A change here gives {settings.game.name} a copy of its own."
        if lender is not settings.game
        else "",
    )
    show_party_table(view, sheet, also=sheet if settings.every_trait else ())
    links = Links(settings)
    pages = [
        links.to(topic.address, topic.title)
        for topic in TOPICS.values()
        if any(rule.sheet_traits for rule in getattr(settings.game, topic.id))
    ]
    blocks.show(
        blocks.paragraphs(
            blocks.markup("Get a ruling for them: {}.", blocks.joined(pages, " · "))
            if pages and settings.pc
            else "",
            blocks.markup(
                "A build, or a character from GURPS Character Sheet, joins the party from {}.",
                links.to("point-buy", "Point buy"),
            )
            if settings.game.pointbuy
            else "",
        )
    )
    view.share()
