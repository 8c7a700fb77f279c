"""What rerolls and explosions do to a set of identical dice."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .arithmetic import compare
from .errors import RollError
from .grouping import Bools
from .joint import SUM, JointDistribution, combine, explosion_chain, explosions_to_carry, mixture
from .limits import MAX_DICE, NEGLIGIBLE, STEP_WORK, WorkMeter


class PoolOperation(NamedTuple):
    """A modifier to apply or a statistic to measure, with its number evaluated."""

    kind: str
    comparison: str = ""
    number: float = 0.0


@dataclass(frozen=True)
class Dice:
    """Identical dice. `faces` is what each shows, and `fresh` what it would show if rolled again.

    Dice that explode into extra dice are split: `faces` is the die that ends each chain, and `extra`
    is the ones before it, with chances that total the chance to explode.
    """

    count: int
    faces: JointDistribution
    fresh: JointDistribution
    top_face: float
    extra: JointDistribution | None = None


def modified(dice: Dice, operation: PoolOperation, work: WorkMeter) -> list[Dice]:
    work.spend(2 * STEP_WORK + 12 * len(dice.fresh))
    if operation.kind in ("ro", "rr"):
        faces = _reroll(dice.faces, dice.fresh, operation)
        extra = None if dice.extra is None else _reroll(dice.extra, dice.fresh, operation)
        return [
            replace(dice, faces=faces, fresh=faces if dice.faces is dice.fresh else dice.fresh, extra=extra)
        ]
    if not operation.comparison:
        if dice.top_face == np.inf:
            raise RollError("A roll that already explodes has no highest face to explode on.")
        operation = PoolOperation(operation.kind, "=", dice.top_face)
    explodes, starts = _matches(dice.fresh, operation), _matches(dice.faces, operation)
    if not starts.any():
        return [dice]
    if explodes.all():
        raise RollError("Every face explodes, so these dice would never stop. Leave a face that does not.")
    again, stop = dice.fresh.where(explodes), dice.fresh.where(~explodes)
    if operation.kind == "!":
        chain = replace(dice, faces=stop.scaled(1 / stop.chances.sum()), extra=again)
        # Dice that are not fresh were conditioned on one face, and it explodes, so each starts a chain.
        return [chain] if dice.faces is dice.fresh else [dice, chain]
    compound = combine(explosion_chain(again, SUM, MAX_DICE, work), stop, SUM, work)
    if dice.faces is dice.fresh:
        return [replace(dice, faces=compound, fresh=compound)]
    faces = mixture([dice.faces.where(~starts), combine(dice.faces.where(starts), compound, SUM, work)])
    return [replace(dice, faces=faces, fresh=compound)]


def _matches(die: JointDistribution, operation: PoolOperation) -> Bools:
    return compare(operation.comparison, die.values[0], operation.number)


def _reroll(
    faces: JointDistribution, fresh: JointDistribution, operation: PoolOperation
) -> JointDistribution:
    rerolled = _matches(faces, operation)
    if not rerolled.any():
        return faces
    if operation.kind == "rr":
        fresh = fresh.where(~_matches(fresh, operation))
        clear = float(fresh.chances.sum())
        if clear <= fresh.left_out * 1e15:
            raise RollError(
                "This rerolls every face, or very nearly, so it would never stop. Reroll fewer faces."
            )
        fresh = fresh.scaled(1 / clear)
    return mixture([faces.where(~rerolled), fresh.scaled(float(faces.chances[rerolled].sum()))])


def extra_dice(count: int, chance: float, at_least: int) -> JointDistribution:
    """How many extra dice `count` exploding dice add: a negative binomial.

    `scipy.stats` has it, but importing that would add half a second to the first such roll.
    """
    most = max(at_least, explosions_to_carry(chance, count))
    while most <= MAX_DICE:
        added = np.arange(most + 1.0)
        ratios = chance * (count + added) / (added + 1)
        chances = np.cumprod(np.concatenate([[np.longdouble(1 - chance) ** count], ratios[:-1]])).astype(
            float
        )
        # The ratios only fall, so a geometric series bounds the tail.
        if ratios[-1] < 1 and (tail := chances[-1] / (1 - ratios[-1])) < NEGLIGIBLE:
            return JointDistribution(added[None], chances, float(tail))
        most += most // 4 + 1
    raise RollError(f"These dice can explode into more than {MAX_DICE:,}, which is the limit.")
