"""Text to a checked `Roll`."""

from dataclasses import dataclass, field
from functools import lru_cache

from .ambiguity import refuse_ambiguity
from .errors import RollError, reporting
from .grammar import build_tree
from .limits import MAX_LENGTH
from .nodes import (
    COUNTS,
    EXPLOSIONS,
    KEEPS,
    Assign,
    Block,
    Call,
    Choice,
    Label,
    Name,
    Node,
    Number,
    Pool,
    Repeat,
    is_test,
    not_a_pool,
    not_numbers,
)


@dataclass(frozen=True)
class Roll:
    """A parsed roll. `names` are those that it needs values for, in lower case, in the order written."""

    text: str
    names: tuple[str, ...]
    tree: Node = field(repr=False)
    labels: tuple[str, ...] = field(repr=False)
    gives_label: bool = field(repr=False)

    @property
    def is_test(self) -> bool:
        """Whether it gives 1 for yes and 0 for no."""
        result = self.tree
        while isinstance(result, Block):
            result = result.result
        return is_test(result)


# The printed games alone have over 200 formulas, and visitors need room beside them.
@lru_cache(maxsize=512)
def parse(text: str) -> Roll:
    """Read and check a roll without computing it.

    >>> parse("(Pool)d6cs>=5 + bonus").names
    ('pool', 'bonus')
    """
    with reporting(text):
        if len(text) > MAX_LENGTH:
            raise RollError(f"The roll has {len(text):,} characters, and the limit is {MAX_LENGTH:,}.")
        if not text.strip():
            raise RollError("The roll is empty. Try 3d6.")
        tree = build_tree(text)
        labels: dict[str, str] = {}
        first_seen: dict[str, int] = {}
        for node in tree.walk():
            refuse_ambiguity(node, text)
            if isinstance(node, Pool):
                _check_modifiers(node)
            elif isinstance(node, Label):
                if not node.text:
                    raise RollError("An outcome's name cannot be empty.", node.start)
                labels.setdefault(node.text.casefold(), node.text)
            elif isinstance(node, Name):
                first_seen.setdefault(node.name, node.start)
        _refuse_symbols_as_numbers(tree)
        for read in tree.reads.values():
            if read.statistic != "total":
                raise not_a_pool(read)
        names = tuple(name for name in first_seen if name in tree.reads)
        return Roll(text, names, tree, tuple(labels.values()), bool(labels) and is_label(tree, {}))


def _refuse_symbols_as_numbers(tree: Node) -> None:
    unnamed = (child for node in tree.walk() if not isinstance(node, Assign) for child in node.children)
    for node in (tree, *unnamed):
        if isinstance(node, Pool) and node.form == "symbols":
            raise not_numbers(node, node.start)


def _check_modifiers(pool: Pool) -> None:
    kinds = [modifier.kind for modifier in pool.modifiers]
    for index, modifier in enumerate(pool.modifiers):
        kind, earlier, cause = modifier.kind, set(kinds[:index]), ""
        rolls_again = kind in ("ro", "rr", *EXPLOSIONS)
        if kind == "df" and "cs" not in kinds:
            cause = "“df” takes failures off a count of successes, so count those first with “cs”, as in 5d10cs>=6df=1."
        elif kind in ("ro", "rr", *EXPLOSIONS, *KEEPS) and earlier & set(COUNTS):
            cause = "Counting comes last. Move this before “cs” and “df”."
        elif kind in EXPLOSIONS and earlier & set(EXPLOSIONS):
            cause = "These dice already explode. Remove the second “!”."
        elif rolls_again and pool.form == "deck":
            cause = "Cards can be kept, dropped and counted, but not rerolled or exploded."
        elif rolls_again and pool.form == "unlike" and earlier & set(KEEPS):
            cause = "In a pool of different dice, put rerolls and explosions before any keep or drop."
        elif kind == "d" and _drops_all(pool, modifier.number) and not earlier & {"!"}:
            cause = "This drops every die. Is a + missing before it?"
        if cause:
            raise RollError(cause, modifier.start)


def _drops_all(pool: Pool, dropped: Node | None) -> bool:
    size = Number(len(pool.parts)) if pool.form == "unlike" else pool.count
    return isinstance(size, Number) and isinstance(dropped, Number) and dropped.value >= size.value


def is_label(node: Node, scope: dict[str, bool]) -> bool:
    """Whether `node` gives a named outcome. Refuses any mixing of those with numbers."""
    match node:
        case Label():
            return True
        case Name(statistic="total"):
            return scope.get(node.name, False)
        case Block():
            inner = dict(scope)
            return [is_label(child, inner) for child in node.children][-1]
        case Assign():
            scope[node.name] = is_label(node.value, scope)
        case Repeat():
            before = dict(scope)
            for assign in node.body:
                is_label(assign, scope)
            if any(scope[name] != was for name, was in before.items()):
                raise RollError(
                    "This loop uses one name for both a named outcome and a number. Give each its own name.",
                    node.start,
                )
            _need_numbers((node.until,), scope)
        case Choice():
            _need_numbers((node.selector,), scope)
            return _alike(node.branches, scope)
        case Call(operator="="):
            _alike(node.arguments, scope)
        case _:
            _need_numbers(node.children, scope)
    return False


def _need_numbers(nodes: tuple[Node, ...], scope: dict[str, bool]) -> None:
    for node in nodes:
        if is_label(node, scope):
            raise RollError("This gives words in quotes, where a number is needed.", node.start)


def _alike(nodes: tuple[Node, ...], scope: dict[str, bool]) -> bool:
    first = is_label(nodes[0], scope)
    for node in nodes[1:]:
        if is_label(node, scope) != first:
            raise RollError("This mixes named outcomes with numbers. Use one or the other.", node.start)
    return first
