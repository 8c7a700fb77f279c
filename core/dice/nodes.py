"""The syntax tree. Each node knows which names it reads and whether it rolls dice."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .errors import RollError
from .limits import MAX_DEPTH

COMPARISONS = ("<", "<=", ">", ">=", "=")
KEEPS = ("kh", "kl", "dh", "dl", "d")
EXPLOSIONS = ("!", "!!")
COUNTS = ("cs", "df")
SET_STATISTICS = ("width", "height", "sets")

Reads = Mapping[str, "Name"]
SymbolDie = tuple[tuple[str, ...], ...]  # the symbols on each face


@dataclass(frozen=True, kw_only=True)
class Node:
    start: int = field(default=0, compare=False, repr=False)
    end: int = field(default=0, compare=False, repr=False)
    bracketed: bool = field(default=False, compare=False, repr=False)
    reads: Reads = field(init=False, compare=False, repr=False)
    random: bool = field(init=False, compare=False, repr=False)
    depth: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        reads: dict[str, Name] = {}
        random, depth = isinstance(self, (Pool, Repeat)), 0
        for child in reversed(self.children):
            reads.update(child.reads)
            random, depth = random or child.random, max(depth, child.depth)
        if depth >= MAX_DEPTH:
            raise RollError(
                f"This chains more than {MAX_DEPTH} steps, which is the limit. Shorten it.", self.start
            )
        self.__dict__.update(reads=reads, random=random, depth=depth + 1)

    @property
    def children(self) -> tuple[Node, ...]:
        return ()

    def walk(self) -> Iterator[Node]:
        """This node and all below it, in the order written."""
        waiting = [self]
        while waiting:
            node = waiting.pop()
            yield node
            waiting.extend(reversed(node.children))


@dataclass(frozen=True)
class Number(Node):
    value: float


@dataclass(frozen=True)
class Label(Node):
    text: str


@dataclass(frozen=True)
class Name(Node):
    """A variable. If it names a pool, `statistic` picks its "total", "highest", "lowest" or "count", or one of
    `SET_STATISTICS`. A count is of the dice that pass `comparison` with `target`, or else of `symbol`."""

    name: str
    statistic: str = "total"
    comparison: str = ""
    target: Node | None = None
    symbol: str = ""
    key: str = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        key = (
            self.name
            if self.statistic == "total"
            else f"{self.statistic} {self.name}{self.comparison}{self.symbol or self.target}"
        )
        self.__dict__.update(key=key, reads={key: self})

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.target,) if self.target else ()


@dataclass(frozen=True)
class Call(Node):
    """An operator or a function. `at` is where it is written."""

    operator: str
    arguments: tuple[Node, ...]
    at: int = field(default=0, compare=False, repr=False)

    @property
    def children(self) -> tuple[Node, ...]:
        return self.arguments


@dataclass(frozen=True)
class Choice(Node):
    """Evaluates only the branch that `selector` picks. Without `keys`, the branches are (true, false)."""

    form: Literal["if", "and", "or", "lookup"]
    selector: Node
    branches: tuple[Node, ...]
    keys: tuple[float, ...] = ()

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.selector, *self.branches)


@dataclass(frozen=True)
class Modifier(Node):
    kind: str
    comparison: str = ""
    number: Node | None = None

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.number,) if self.number else ()


@dataclass(frozen=True)
class Pool(Node):
    """Dice or cards. By `form`, `parts` holds the number of sides, the faces, the rolls that
    serve as dice, the number of copies of each of `cards`, or the number of each of `symbol_dice`."""

    form: Literal["sides", "faces", "repeated", "unlike", "deck", "symbols"]
    count: Node
    parts: tuple[Node, ...]
    modifiers: tuple[Modifier, ...] = ()
    cards: tuple[float, ...] = ()
    symbol_dice: tuple[SymbolDie, ...] = ()

    @property
    def symbols(self) -> list[str]:
        """Each symbol on its faces, once."""
        return list(dict.fromkeys(symbol for die in self.symbol_dice for face in die for symbol in face))

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.count, *self.parts, *self.modifiers)


@dataclass(frozen=True)
class Assign(Node):
    name: str
    value: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (self.value,)


@dataclass(frozen=True)
class Repeat(Node):
    body: tuple[Assign, ...]
    until: Node

    @property
    def children(self) -> tuple[Node, ...]:
        return (*self.body, self.until)


class PlannedStatement(NamedTuple):
    """A statement with its live variables: the names still to be read on entering it, and on leaving it."""

    statement: Assign | Repeat
    live_in: Reads
    live_out: Reads
    body: tuple[PlannedStatement, ...] = ()


@dataclass(frozen=True)
class Block(Node):
    """Statements and a result. `steps` is the plan to run, which omits assignments that nothing reads."""

    statements: tuple[Assign | Repeat, ...]
    result: Node
    steps: tuple[PlannedStatement, ...] = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        steps, reads = _plan(self.statements, self.result.reads)
        self.__dict__.update(steps=steps, reads=reads)

    @property
    def children(self) -> tuple[Node, ...]:
        return (*self.statements, self.result)


def _plan(
    statements: tuple[Assign | Repeat, ...], needed: Reads
) -> tuple[tuple[PlannedStatement, ...], Reads]:
    """Liveness analysis, from the last statement back. Returns the plan, and the names live at its start."""
    steps = []
    for statement in reversed(statements):
        step = (
            _plan_loop(statement, needed) if isinstance(statement, Repeat) else _plan_name(statement, needed)
        )
        if step:
            steps.append(step)
            needed = step.live_in
    return tuple(reversed(steps)), needed


def _plan_loop(loop: Repeat, live_out: Reads) -> PlannedStatement:
    carried: Reads = {}
    while True:
        body, live_in = _plan(loop.body, {**carried, **live_out, **loop.until.reads})
        if live_in.keys() == carried.keys():
            return PlannedStatement(loop, live_in, live_out, body)
        carried = live_in


def _plan_name(assign: Assign, live_out: Reads) -> PlannedStatement | None:
    live_in = {key: read for key, read in live_out.items() if read.name != assign.name}
    for read in live_out.values():
        if read.target and any(used.name == assign.name for used in read.target.reads.values()):
            raise RollError(
                f"Set “{assign.name}” before the pool “{read.name}” is rolled, to count against it.",
                read.start,
            )
        if read.name == assign.name and isinstance(assign.value, Pool):
            _check_symbol(read, assign.value)
        if read.name == assign.name and read.statistic != "total":
            if not isinstance(assign.value, Pool):
                raise not_a_pool(read)
            live_in.update(read.target.reads if read.target else {})
    if all(read.name != assign.name for read in live_out.values()):
        return None
    return PlannedStatement(assign, {**live_in, **assign.value.reads}, live_out)


def _check_symbol(read: Name, pool: Pool) -> None:
    if pool.form == "symbols" and not read.symbol:
        raise not_numbers(pool, read.start, read.name)
    if read.symbol and read.symbol.casefold() not in map(str.casefold, pool.symbols):
        shown = ", ".join(f"“{symbol}”" for symbol in pool.symbols) or "numbers"
        raise RollError(f"No face shows “{read.symbol}”. These dice show {shown}.", read.start)


def not_numbers(pool: Pool, position: int, name: str = "") -> RollError:
    counting = f'count({name or "p"} = "{pool.symbols[0]}")'
    advice = f"Count one, as in {counting}" if name else f"Name them and count one, as in p = …; {counting}"
    return RollError(f"These dice show symbols, not numbers. {advice}.", position)


def is_test(node: Node) -> bool:
    """Whether it gives 1 for yes and 0 for no."""
    if isinstance(node, Choice):
        return node.form in ("and", "or")
    return isinstance(node, Call) and node.operator in (*COMPARISONS, "not", "truth")


def not_a_pool(read: Name) -> RollError:
    return RollError(
        f"{read.statistic}() needs “{read.name}” to name dice, as in {read.name} = 5d6.", read.start
    )


ZERO, ONE = Number(0.0), Number(1.0)
FUDGE_FACES = (Number(-1.0), ZERO, ONE)
