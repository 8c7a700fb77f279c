"""A page's answer in words. It is plain data, and needs no Streamlit session until it is shown."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import streamlit as st
from markupsafe import Markup, escape

from core.rules.wording import addressed_to
from ui.kit.blocks import joined, markup, swatch, tag
from ui.kit.text import listed, percent


@dataclass(frozen=True)
class Figure:
    value: str
    label: str
    colour: str = "ink"


@dataclass(frozen=True)
class Share:
    """One outcome's part of the bar. `text` overrides how its chance prints."""

    name: str
    chance: float
    colour: str
    text: str = ""
    is_headline: bool = False  # the sentence gives its chance, so the bar does not repeat it

    @property
    def reading(self) -> str:
        return "" if self.is_headline else self.text or percent(self.chance)


@dataclass(frozen=True)
class Members:
    """One figure for each member of the party, by name."""

    caption: str
    figures: Mapping[str, str]

    @property
    def html(self) -> Markup:
        each = joined(markup("<li><span>{}</span> <b>{}</b></li>", *pair) for pair in self.figures.items())
        return (
            markup('<div class="rc-members"><span>{}</span><ul>{}</ul></div>', self.caption, each)
            if each
            else Markup()
        )

    @property
    def text(self) -> str:
        each = ", ".join(f"{name} {figure}" for name, figure in self.figures.items())
        return f"{self.caption}: {each}." if each else ""


def party_ruling(rulings: Mapping[str, str]) -> tuple[str, list[str]]:
    """The ruling that most of the party share, and a line for each other one.

    >>> party_ruling({"Ann": "4d6, halved.", "Bo": "4d6.", "Cy": "4d6."})
    ('4d6.', ['For Ann: 4d6, halved.'])
    """
    names: dict[str, list[str]] = {}
    for name, words in rulings.items():
        names.setdefault(words, []).append(name)
    # Of two as common, the shorter is the one without a character's own features.
    usual = max(names, key=lambda words: (len(names[words]), -len(words)))
    return usual, [addressed_to(listed(each), words) for words, each in names.items() if words != usual]


@dataclass(frozen=True)
class Answer:
    """A sentence, two or three figures, the outcomes and any small print. Each `str` is shown as typed."""

    sentence: str
    figures: Sequence[Figure] = ()
    outcomes: Sequence[Share] = ()
    notes: Sequence[str] = ()
    tags: Sequence[str] = ()  # such as "unverified"
    ruling: str = ""  # what a game master says aloud: what to roll, and what happens
    members: Members | None = None
    exceptions: Sequence[str] = ()  # rulings for those of the party whom `ruling` does not fit

    @property
    def html(self) -> Markup:
        figures = (
            markup(
                '<div><b style="color:var(--rc-{})">{}</b><span>{}</span></div>',
                each.colour,
                each.value,
                each.label,
            )
            for each in self.figures
        )
        return markup(
            '<div class="rc-answer" role="status">{}<p>{}{}</p><div class="rc-figures">{}</div>{}{}{}</div>',
            markup('<div class="rc-ruling">{}</div>', self.ruling) if self.ruling else "",
            self.sentence,
            joined(map(tag, self.tags)),
            joined(figures),
            outcome_bar(self.outcomes),
            self.members.html if self.members else "",
            joined(
                markup('<div class="rc-note">{}</div>', note)
                for note in (*self.exceptions, *self.notes)
                if note
            ),
        )

    @property
    def text(self) -> str:
        """The ruling, the sentence and its tags, without markup."""
        sentences = (escape(each).striptags() for each in (self.ruling, self.sentence) if each)
        return " ".join([*sentences, *(f"({each})" for each in self.tags if each)])


def outcome_bar(outcomes: Sequence[Share]) -> Markup:
    """One bar split between outcomes, each named with its chance."""
    if not outcomes:
        return Markup()
    segments = joined(
        markup('<i style="flex-grow:{:.3f};background:var(--rc-{})"></i>', 100 * each.chance, each.colour)
        for each in outcomes
        if each.chance > 0
    )
    keys = joined(
        markup("<span>{}{} <b>{}</b></span> ", swatch(each.colour), each.name, each.reading)
        for each in outcomes
    )
    return markup('<div class="rc-outcomes"><div>{}</div>{}</div>', segments, keys)


def show_answer(answer: Answer) -> None:
    st.html(answer.html)
