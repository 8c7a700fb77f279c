"""What a topic's page says and offers about the character in view."""

from collections.abc import Collection
from functools import partial

import streamlit as st

from core.campaign.characters import Party
from core.rules.base import Rule, sheet_of
from ui.kit import blocks
from ui.kit.page_links import Links
from ui.kit.party import EVERYONE, WhoSettings
from ui.kit.party_table import show_party_table
from ui.kit.text import listed, not_markdown
from ui.kit.undo import act, has_last_action, show_last_action
from ui.kit.view import View

_SPOT = "character"


def show_character_remarks(view: View[WhoSettings]) -> None:
    """Goes between the controls and the answer."""
    settings = view.settings
    with st.empty():
        if settings.character_faults:
            blocks.notices(settings.character_faults)
        elif settings.who == EVERYONE and not settings.pc:
            add = Links(settings).to("party", "Add your characters")
            blocks.notice(blocks.markup("You have no party for {} yet. {}.", settings.game.name, add))
        elif settings.character_name and settings.changed_traits:
            _offer_to_keep(view)
        elif has_last_action(_SPOT):
            with st.container():
                show_last_action(_SPOT)


def _offer_to_keep(view: View[WhoSettings]) -> None:
    settings = view.settings
    changes = [settings.rule_traits[name].phrase(held) for name, held in settings.changed_traits.items()]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="offer-traits"):
        blocks.show(f"Only on this page: {listed(changes)}.", kind="offer")
        st.button(
            not_markdown(f"Save to {settings.character_name}"),
            key="keep-traits",
            on_click=partial(_keep, view),
        )
        st.button("Reset", key="reset-traits", type="tertiary", on_click=partial(_reset, view))


def _keep(view: View[WhoSettings]) -> None:
    settings = view.settings
    traits, chosen = settings.rule_traits, settings.character_name
    changes = {traits[name].sheet_name or name: held for name, held in settings.changed_traits.items()}
    party: Party = tuple(
        character.with_traits(changes) if name == chosen else character
        for name, character in settings.characters.items()
    )
    act(_SPOT, f"Saved to {chosen}.", pc=party)


def _reset(view: View[WhoSettings]) -> None:
    settings = view.settings
    usual = {
        each: settings.controls[each].default
        | {name: held for name, held in settings.values[each].items() if name not in settings.changed_traits}
        for each in settings.trait_settings
    }
    act(_SPOT, f"Back to {settings.character_name}'s own numbers.", **usual)


def show_party_entry(view: View[WhoSettings], rule: Rule, *, also: Collection[str] = ()) -> None:
    """The party, for a topic's Party tab, with the columns that its rule asks for, and `also` some rare ones."""
    blocks.note(
        blocks.markup(
            "Add characters to see their results. A blank cell gets the usual value. The {} has the rarer traits.",
            Links(view.settings).to("party", "Party page"),
        )
    )
    show_party_table(view, sheet_of(rule.sheet_traits), also=also)
