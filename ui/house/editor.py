"""The tab that edits a rule by hand."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from core.dice.limits import MAX_LENGTH
from core.house import files
from core.house.faults import RuleError
from core.house.forms import Form
from core.house.limits import LARGEST_TRAIT, LONGEST_LABEL
from core.house.lookups import lookups, with_rows
from core.packing import LONGEST_BYTES
from ui.host.scripts import run_script
from ui.host.widgets import Binding
from ui.house.actions import JUST_OPENED, Page, start_draft
from ui.kit import blocks
from ui.kit.blocks import bold, markup
from ui.kit.choices import Choice, Text
from ui.kit.numbers import Number
from ui.kit.pointing import pointed_at
from ui.kit.rows import Row, Rows
from ui.kit.text import not_markdown
from ui.kit.undo import show_last_action

_TRAITS = Rows(
    {
        "name": Text("Trait", longest=LONGEST_LABEL),
        "label": Text("Label", longest=LONGEST_LABEL),
        **{
            name: Number(name, 0, -LARGEST_TRAIT, LARGEST_TRAIT, whole=True)
            for name in ("Usual", "Min", "Max")
        },
    },
    most=12,
)
_LINE = 40  # characters that fit across a phone


def edit(view: Page) -> None:
    settings = view.settings
    with st.container():
        view.draw("variant")
        _starting_points(view)
        show_last_action("editor")
        with st.container(key="house-scroll"):
            if opened_at := st.session_state.pop(JUST_OPENED, None):
                run_script("house", opened_at, key="house-scroll-script")
    if (form := Form.of(settings.edited, settings.topic)) is None:
        _show_fault(view, settings.fault)
        _whole_file(view)
        # The box goes back under More as soon as the file can be read, perhaps while it is being typed in.
        st.session_state["more-house-rules"] = True
        return
    keys = form.formula_keys
    first = [key for key in keys if form.fields.field(key).always_shown or form.text(key)]
    rule = settings.own and settings.own.rule
    _unit(view, form)
    fault_slots = _formulas(view, form, first)
    if keys:
        blocks.note(f"Formulas can use {form.fields.variables}. They are written as on the Dice page.")
    if form.fields.trait_table:
        _TRAITS.draw(form.trait_rows, _binding(view, "traits", Form.with_traits))
    shows_file = form.has_variants or form.fields.edited_as_file
    fault_slots[""] = st.container(key="house-fault")
    with st.empty():
        if summary := rule.summary if rule else form.text("summary"):
            blocks.show(blocks.prose(summary), kind="sentence")
    with st.container():
        if form.has_variants:
            blocks.note("The fields above are this file's first rule. Its others are kept too:")
        if shows_file:
            _whole_file(view)
    more = [
        *(["add a formula"] if keys else []),
        "your own words",
        *([] if shows_file else ["the whole file"]),
    ]
    with view.more(f"More: {', '.join(more)}") as opened:
        if opened:
            fault_slots |= _formulas(view, form, [key for key in keys if key not in first])
            usual = form.fields.summary(rule) if rule else ""
            words = Text("In your own words", longest=LONGEST_BYTES, lines=3, placeholder=usual)
            words.draw(form.text("summary"), _text_binding(view, "summary"))
            if not shows_file:
                _whole_file(view)
    fault = settings.fault
    blamed = next((key for key in fault_slots if fault and fault.key == f"{settings.topic}.0.{key}"), "")
    for key, slot in fault_slots.items():
        with slot:
            _show_fault(view, fault if key == blamed else None, key)


def _unit(view: Page, form: Form) -> None:
    if field := form.fields.unit:
        label, units = field.label, field.options
        unit = form.text("unit") if form.text("unit") in units else "?"
        choice = Choice(label, {each: each for each in (*units, unit)}, unit, style="buttons")
        choice.draw(unit, _text_binding(view, "unit"))


def _formulas(view: Page, form: Form, keys: list[str]) -> dict[str, DeltaGenerator]:
    """Gives the place for each one's fault."""
    fault_slots = {}
    for key in keys:
        with st.container(key=f"house-formula-{key}"):
            _formula(view, form, key)
            fault_slots[key] = st.container(key=f"house-fault-{key}")
            _lookup_tables(view, form, key)
    return fault_slots


def _starting_points(view: Page) -> None:
    settings = view.settings
    starts = {"nothing": files.blank_draft(settings.topic, settings.units == "imperial")}
    if settings.original:
        starts = {f"the rule of {settings.original.name}": ""} | starts
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="house-starts"):
        for origin, draft in starts.items():
            st.button(
                not_markdown(f"Start from {origin.removeprefix('the rule of ')}"),
                key=f"house-start-{'blank' if draft else 'game'}",
                on_click=start_draft,
                args=(view, draft, "a new rule" if draft else origin),
            )


def _set_draft(view: Page, topic: str, draft: str) -> None:
    view.change(draft={**view.settings.draft, topic: draft})


def _binding(view: Page, part: str, edited: Callable[[Form, Any], str]) -> Binding:
    """Edits the draft as it is at that moment, which another field may have changed in the same instant."""
    topic, drawn = view.settings.topic, view.settings.edited

    def commit(value: Any) -> None:
        if form := Form.of(view.settings.draft.get(topic) or drawn, topic):
            _set_draft(view, topic, edited(form, value))

    return Binding(f"house-rules-{topic}-{part}", commit, lambda: None)


def _text_binding(view: Page, key: str) -> Binding:
    return _binding(view, key, lambda form, text: form.with_text(key, text))


def _formula(view: Page, form: Form, key: str) -> None:
    formula, text = form.fields.field(key), form.text(key)
    lines = min(sum(1 + len(line) // _LINE for line in text.split("\n")), 3 if lookups(text) else 10)
    field = Text(
        formula.label,
        longest=max(MAX_LENGTH, len(text)),
        lines=lines,
        blank_waits=not formula.always_shown,
        placeholder=f"e.g. {formula.example}",
    )
    field.draw(text, _text_binding(view, key))


def _lookup_tables(view: Page, form: Form, key: str) -> None:
    for index, table in enumerate(lookups(form.text(key))):

        def edited(form: Form, rows: tuple[Row, ...], index: int = index) -> str:
            cells = tuple(((start or "").strip(), (value or "").strip()) for start, value in rows)
            return form.with_text(key, with_rows(form.text(key), index, cells))

        columns = {
            "from": Text(f"From {table.of[:24]}", longest=20),
            "value": Text("Value", longest=MAX_LENGTH),
        }
        rows = tuple((start or None, value or None) for start, value in table.rows)
        Rows(columns, most=max(200, len(rows))).draw(rows, _binding(view, f"{key}-table-{index}", edited))


def _whole_file(view: Page) -> None:
    text = view.settings.edited
    field = Text("The whole file", longest=max(LONGEST_BYTES, len(text)), lines=12, blank_waits=True)
    commit = partial(_set_draft, view, view.settings.topic)
    with st.container(key="house-formula-file"):
        field.draw(text, Binding("house-rules-file", commit, lambda: None))


def _show_fault(view: Page, fault: RuleError | None, key: str = "") -> None:
    """Under the formula `key` if it is to blame, and otherwise saying where."""
    with st.empty():
        if fault is None:
            return
        where = markup("{} ", bold(f"In {fault.place}:")) if fault.key and not key else ""
        with st.container(gap="xsmall"):
            blocks.notice(markup("{}{}", where, fault.cause), pointed_at(fault.text, fault.position))
            for number, reading in enumerate(fault.readings if key else ()):
                commit = _text_binding(view, key).commit
                st.button(
                    not_markdown(f"Use {reading}"),
                    key=f"house-reading-{number}",
                    on_click=commit,
                    args=(reading,),
                )
