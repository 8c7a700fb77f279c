"""A visitor's house rules: game files like any other, which travel in the link."""

import tomllib
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from functools import lru_cache
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from pydantic import ValidationError

from core.dice import OverAllowanceError, allowance
from core.house.faults import RuleError, in_model, in_syntax
from core.house.limits import (
    FILE_CHARACTER_WORK,
    NEW_FILE_WORK,
    STORED_FILE_WORK,
    UNTRIED_WORK,
    check_limits,
    check_size,
)
from core.house.stored_summaries import drop_generated_summary, marked_checksums
from core.house.topics import TOPICS, Table, house_topic
from core.house.trial import try_rules
from core.packing import LONGEST_BYTES
from core.rules.base import Rule, Source
from core.rules.games import Game, printed_games

MOST_HOUSE_RULES = 20
MOST_IN_A_LINK = 6
MOST_PLACES = 40  # for a campaign's rules, with those of the links that are open beside it
# A house rule's id is its place in the link, so one that is deleted or refused leaves its place empty.
VACANT = ""
TOO_LONG = f"It is over {LONGEST_BYTES:,} bytes long. Shorten it, or split it into two files"


class HouseSource(Source):
    """Nobody has checked a visitor's file, whatever it says of itself."""

    @property
    def tag(self) -> str:
        return "house rule"


def read_document(text: str) -> Table:
    """A file's tables, unchecked, with no summaries but the user's own. Raises RuleError."""
    if len(text.encode()) > LONGEST_BYTES:
        raise RuleError(TOO_LONG)
    try:
        document = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise in_syntax(error, text) from None
    except (RecursionError, ValueError):
        raise RuleError("It has brackets nested too deeply, or a number that is too long") from None
    marked = marked_checksums(text)
    for topic, rule in rule_tables(document):
        drop_generated_summary(topic, rule, marked)
    return document


def rule_tables(document: Table) -> Iterator[tuple[str, Table]]:
    """Each rule of an unchecked file, with its topic."""
    for topic in TOPICS:
        if isinstance(rules := document.get(topic), list):
            yield from ((topic, rule) for rule in rules if isinstance(rule, dict))


def _letters(name: str) -> str:
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKC", name).casefold()))


def _with_house_source(rule: Rule) -> Rule:
    own = rule.source.checked == "house"
    source = HouseSource(
        book=rule.source.book if own else f"Adapted from {rule.source.book}", checked="house"
    )
    no_grade = {"blog_grade": ""} if hasattr(rule, "blog_grade") else {}
    summary = rule.summary if rule.summary.strip() else house_topic(rule.topic).summary(rule)
    return rule.model_copy(update={"source": source, "summary": summary, **no_grade})


def _read_game(text: str) -> Game:
    check_size(document := read_document(text))
    try:
        game = Game.model_validate(document | {"id": "house"})
    except ValidationError as error:
        raise in_model(error) from None
    name = " ".join(game.name.split())
    if not name:
        raise RuleError("This is missing. Add it", "name")
    # Lists of games show bare names, so there the name itself must tell a copy from the printed game.
    if _letters(name) in {_letters(printed.name) for printed in printed_games()}:
        name += " (house)"
    rules: dict[str, Any] = {topic: tuple(map(_with_house_source, getattr(game, topic))) for topic in TOPICS}
    return game.model_copy(update={"name": name, "long_name": "", "popular": True, "unmodelled": {}, **rules})


# The games that `_tried` still holds, whose curves are in the caches already.
_PASSED: WeakValueDictionary[str, Game] = WeakValueDictionary()


@lru_cache(maxsize=128)
def _tried(text: str, work: int) -> Game | RuleError:
    """The rules are read afresh, so no cache has their curves, and the work counted is always the same."""
    try:
        with allowance(work - FILE_CHARACTER_WORK * len(text)):
            check_limits(game := _read_game(text))
            try_rules(game)
    except OverAllowanceError:
        return RuleError("Its curves are too much work to compute. Use fewer or smaller dice, or fewer rules")
    except RuleError as fault:
        # The cache must not keep the frames, and with them the arrays, of a roll that was too big.
        fault.__context__ = None
        return fault.with_traceback(None)
    _PASSED[text] = game
    return game


@lru_cache(maxsize=128)
def _lock_for(_text: str) -> AbstractContextManager[bool]:
    return Lock()


def fault_in(text: str, *, new: bool = False) -> RuleError | None:
    """Why a file cannot be a house rule, or None if every page can compute it.

    A `new` file, which is being written, may take less work than a stored one.
    """
    if not new and text in _PASSED:
        return None
    # A link's preview and its page ask at nearly the same time, and the second can wait for the first.
    with _lock_for(text):
        tried = _tried(text, NEW_FILE_WORK if new else STORED_FILE_WORK)
    return tried if isinstance(tried, RuleError) else None


@lru_cache(maxsize=128)
def house_game(text: str, number: int = 1) -> Game:
    """The game that a file describes, with the id `house-<number>`. It may not have been tried. Raises RuleError."""
    game = _PASSED.get(text) or _read_game(text)
    return game.model_copy(update={"id": f"house-{number}"})


def untried_game(text: str, number: int = 1) -> Game | None:
    """A draft's game, which may yet fail its trial. None if it cannot be read, or is past a limit."""
    try:
        with allowance(UNTRIED_WORK):
            check_limits(game := house_game(text, number))
    except (OverAllowanceError, RuleError):
        return None if fault_in(text, new=True) else house_game(text, number)
    return game


def house_games(texts: Sequence[str]) -> tuple[Game, ...]:
    return tuple(house_game(text, number) for number, text in enumerate(texts, 1) if text != VACANT)


def place_of_game(texts: Sequence[str], id: str) -> int | None:
    """The index of the text that a game's id stands for; None for a printed game."""
    return next((place for place in range(len(texts)) if id == f"house-{place + 1}"), None)


def without_trailing_vacancies(texts: Sequence[str]) -> tuple[str, ...]:
    last = max((number for number, text in enumerate(texts, 1) if text != VACANT), default=0)
    return tuple(texts[:last])
