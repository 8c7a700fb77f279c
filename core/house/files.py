"""House-rule files: starting a draft, finishing it, and keeping it among the visitor's others.

A draft is the text of a game file that may lack its name, its summary and its source, and may not work yet.
"""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

import tomli_w

from core.decoding import decode
from core.dice import parse, resolve
from core.house.faults import RuleError
from core.house.games import (
    MOST_HOUSE_RULES,
    TOO_LONG,
    VACANT,
    fault_in,
    house_game,
    read_document,
    rule_tables,
    without_trailing_vacancies,
)
from core.house.stored_summaries import mark, marked_checksums
from core.house.topics import OTHER_TOPICS, TOPICS, Table, house_topic
from core.packing import LONGEST_BYTES
from core.rules.base import Rule
from core.rules.files import DataError
from core.rules.games import Game, GameRule, topic_entries, written_out

_WIDEST_CHARACTER = 4  # bytes, in any encoding
_LIST_OF_NUMBERS = re.compile(r" = \[\n((?:    [-\d.]+,\n)++)\]")
_OWN = "Our own table"
# The least used on the topic pages' opening charts come first.
_COLOURS = ("purple", "teal", "pink", "brown", "orange", "sky", "gold")


def write(document: Mapping[str, Any]) -> str:
    """tomli-w gives each number of a list a line of its own, which would make a table of costs pages long."""
    text = tomli_w.dumps(document, multiline_strings=True)
    return _LIST_OF_NUMBERS.sub(lambda found: f" = [{' '.join(found[1].split())[:-1]}]", text)


def blank_draft(topic: str, imperial: bool) -> str:
    """The least that works, to start from nothing."""
    rule, unit = house_topic(topic).blank, house_topic(topic).unit
    return write({topic: [rule | {"unit": unit.imperial} if imperial and unit else rule]})


def draft_of(entry: GameRule[Any]) -> str:
    """A copy of a printed rule to edit. It leaves the words behind, which an edit would make untrue."""
    return write({entry.rule.topic: [_copied(entry)]})


def draft_of_game(game: Game) -> str:
    """A copy of a game's first rule for every topic that a house rule can cover."""
    return write(
        {
            topic: [_copied(GameRule(game.id, game, getattr(game, topic)[0]))]
            for topic in TOPICS
            if topic in game.topics
        }
    )


def _copied(entry: GameRule[Any]) -> Table:
    topic = house_topic(entry.rule.topic)
    dropped = {"id", "name", "summary", "ruling", "no_damage", "source", "blog_grade"}
    rule = entry.rule.model_dump(mode="json", exclude_defaults=True, exclude=dropped)
    # What a blank rule spells out stays in sight, even where it is the default.
    shown = topic.blank.keys() - rule.keys()
    rule |= {key: held for key, held in entry.rule.model_dump(mode="json", include=shown).items() if held}
    if "assumptions" in rule:
        rule["assumptions"] = rule.pop("assumptions")  # after the numbers, which are what gets edited
    if entry.rule.source.checked != "house" and not topic.edited_as_file:
        _fold_rare_traits(entry.rule, rule)
    return topic.without_words(rule) | {
        "source": {"book": f"Adapted from {entry.full_name}", "checked": "house"}
    }


def with_needed_rules(draft: str, kept: str, game: Game) -> str:
    """The draft with any other topic's rule that it reads, as point buy reads the skill roll.

    That is the rule in `kept`, the file that the draft is to join, or else a copy of the game's, or else a blank one.
    """
    document, known = read_document(draft), read_document(kept)
    needed = {other for topic, rule in rule_tables(document) for other in house_topic(topic).needs(rule)}
    for topic in sorted(missing := needed - document.keys()):
        entry = topic_entries([game], topic).get(game.id)
        document[topic] = known.get(topic) or [_copied(entry) if entry else house_topic(topic).blank]
    return _written_safely(document) if missing else draft


def _fold_rare_traits(rule: Rule, table: Table) -> None:
    """Take a rule's rare traits out of its table, and put their defaults in its formulas, which leaves them plain."""
    topic = house_topic(rule.topic)
    rare = {name: trait.default for name, trait in rule.all_traits.items() if trait.rare}
    for name in rare:
        del table[topic.trait_table][name]
    if rare and not table[topic.trait_table]:
        del table[topic.trait_table]
    for key, formula in topic.formulas_of(rule).items():
        if rare.keys() & parse(formula).names:
            outer, _, heading = key.partition(".")
            holder = table[outer] if heading else table
            holder[heading or key] = resolve(formula, **rare).replace("; ", ";\n")


def reopened(text: str, topic: str) -> str:
    """One topic of a finished file as a draft again."""
    document = read_document(text)
    return write({key: document[key] for key in ("name", topic) if key in document})


def first_rule(draft: str, topic: str) -> tuple[Table, Table]:
    """A draft's tables, and its first rule for the topic. Both are empty if it has no such rule."""
    try:
        document = read_document(draft)
    except RuleError:
        return {}, {}
    match document.get(topic):
        case [dict() as rule, *_]:
            return document, rule
    return {}, {}


def own_name(draft: str) -> str:
    """The name that a draft gives itself, or blank."""
    try:
        name = read_document(draft).get("name")
    except RuleError:
        name = None
    return name if isinstance(name, str) and name.strip() else ""


def finish(draft: str, name: str, taken_colours: Collection[str] = ()) -> str:
    """The draft as a whole game file, which may still have faults. Raises RuleError if it is not TOML."""
    document = read_document(draft)
    colour = next((colour for colour in _COLOURS if colour not in taken_colours), _COLOURS[0])
    for _, rule in rule_tables(document):
        rule["summary"] = rule.get("summary") or ""
        rule.setdefault("source", {"book": _OWN, "checked": "house"})
    return _written_safely({"format": 1, "name": "", "colour": colour} | document | {"name": name})


def _written_safely(document: Table) -> str:
    try:
        return write(document)
    except RecursionError:
        raise RuleError("It has too many brackets inside one another") from None


def read_upload(data: bytes) -> tuple[str, list[str]]:
    """An uploaded file's text, and the topics left out of it because no house rule covers them."""
    if len(data) > _WIDEST_CHARACTER * (LONGEST_BYTES + 1):
        raise RuleError(TOO_LONG)
    try:
        text = re.sub(r"\r\n?", "\n", decode(data))
    except ValueError as error:
        raise RuleError(str(error)) from None
    if len(text.encode()) > LONGEST_BYTES:
        raise RuleError(TOO_LONG)
    if not text.strip():
        raise RuleError("It is empty")
    try:
        document = read_document(text)
    except RuleError:
        return text, []  # the editor will point at the place
    left_out = [topic for topic in OTHER_TOPICS if document.pop(topic, None)]
    try:
        # A house rule is kept whole, so that no later change to a printed game changes it.
        whole = written_out(document)
    except DataError as error:
        raise RuleError(str(error)) from None
    return write(whole) if left_out or whole != document or marked_checksums(text) else text, left_out


def for_download(text: str) -> str:
    """A kept file as a whole game file, with each generated summary written out and marked as such."""
    document, game, marks = read_document(text), house_game(text), ""
    for topic in TOPICS:
        for table, rule in zip(document.get(topic, ()), getattr(game, topic), strict=True):
            if not table["summary"].strip():
                table["summary"] = rule.summary
                marks += mark(rule.summary)
    whole = marks + write(document)
    # A download must always be small enough to upload again.
    return whole if marks and len(whole.encode()) <= LONGEST_BYTES else text


def file_name(name: str) -> str:
    """A name that data/systems accepts as a game's id.

    >>> file_name("Ada's <b>falls</b>"), file_name("?!")
    ('ada-s-b-falls-b.toml', 'house-rule.toml')
    """
    return f"{'-'.join(re.findall('[a-z0-9]+', name.casefold()))[:40] or 'house-rule'}.toml"


def place_of(texts: Sequence[str], name: str) -> int | None:
    """Where the house rule of this name is kept, if anywhere."""
    names = [text and read_document(text)["name"].casefold().split() for text in texts]
    return names.index(words) if (words := name.casefold().split()) in names else None


def keep(texts: Sequence[str], text: str, *, new: bool = False) -> tuple[tuple[str, ...], int]:
    """The house rules with one more, and its place. It joins one of the same name, and takes over its topics."""
    document = read_document(text)
    place = place_of(texts, document["name"])
    if place is not None:
        known = read_document(texts[place])
        text = write(known | document | {"name": known["name"], "colour": house_game(texts[place]).colour})
    elif (place := [*texts, VACANT].index(VACANT)) == MOST_HOUSE_RULES:
        raise RuleError(
            f"A campaign holds {MOST_HOUSE_RULES} house rules. Delete one, or use the name of one to replace it"
        )
    # An upload may take more work than a new file, and must still be open to edits.
    is_heavy_upload = (
        any(texts[place : place + 1]) and fault_in(text, new=new) and fault_in(texts[place], new=True)
    )
    if fault := fault_in(text, new=new and not is_heavy_upload):
        raise RuleError(str(fault))
    return (*texts[:place], text, *texts[place + 1 :]), place


def delete(texts: Sequence[str], place: int) -> tuple[str, ...]:
    """The others keep their places, and so their ids."""
    return without_trailing_vacancies((*texts[:place], VACANT, *texts[place + 1 :]))
