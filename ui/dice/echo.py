"""What stands under a typed roll: its words, or its error, and any other readings as buttons."""

from collections.abc import Iterable

import streamlit as st

from core.dice_tools.typed import TypedRoll, variables
from ui import blocks
from ui.blocks import markup
from ui.dice.controls import Variables
from ui.dice.pointing import pointed_at
from ui.dice.settings import DiceSettings
from ui.dice.words import shortened
from ui.settings import Binding
from ui.text import not_markdown
from ui.view import View

_FITS_A_BOX = 36
_LOST_PLUS = "If this came from a link typed by hand, a + may have become a space."


def show_echo(roll: TypedRoll, colour: str, binding: Binding) -> None:
    lost_plus = _LOST_PLUS if roll.lost_plus else ""
    # The box of a long roll takes a whole row.
    width = markup('<span class="rc-long"></span>') if len(binding.latest()) > _FITS_A_BOX else ""
    if roll.odds:
        name = blocks.bold(f"{shortened(roll.name)}: ") if roll.name != roll.formula.strip() else ""
        blocks.note(
            markup("{}{}{}{}", blocks.swatch(colour), name, roll.words, width),
            lost_plus and f"Or is a + missing? {lost_plus}",
        )
    else:
        blocks.notice(pointed_at(roll.formula, roll.position), markup("{}{}", roll.error, width), lost_plus)
    for at, reading in enumerate(roll.readings):
        st.button(
            not_markdown(f"{reading.label}: {shortened(reading.text)}"),
            key=f"{binding.key}-reading-{at}",
            on_click=binding.commit,
            args=(reading.text,),
        )


def draw_variables(view: View[DiceSettings], texts: Iterable[str]) -> None:
    """A slider for each name that these rolls leave free."""
    control = view.settings.controls["free_names"]
    assert isinstance(control, Variables)
    with st.empty():
        if names := [name for name in variables(texts) if name in control.names]:
            with st.container(horizontal=True, key="row-free-names"):
                for name in names:
                    control.draw_one(name, view.binding("free_names"))
