"""The remarks under the answer: ties, what is left over, a lower floor, and the next points."""

from dataclasses import replace

from core.pointbuy.answer import BuildAnswer, LowerFloor, NextPoints, Rebuild
from core.pointbuy.plan import LOOK_AHEAD, MOST_BUILDS, NEXT_POINTS, NextPurchase, Plan
from core.pointbuy.pools import Pool
from core.pointbuy.request import Build, Request
from ui.kit.text import listed, number, percent
from ui.pointbuy import words


def advice(found: BuildAnswer) -> list[tuple[str, str]]:
    """Each remark's lead and text. The text is empty where there is nothing to say."""
    request, best = found.request, found.plan.best
    return [
        ("Over budget.", " ".join(found.over_budget)),
        ("A tie.", _ties(request, found.plan)),
        ("Left over.", _left_over(request, best, found.pools)),
        ("The floor.", _floor(request, best, found.lower_floor) if found.lower_floor else ""),
        (
            f"The next {words.charged_text(request, NEXT_POINTS)}",
            _next_points(request, best, found.next_points) if found.next_points else "",
        ),
    ]


def _ties(request: Request, found: Plan) -> str:
    rule, just_as = request.rule, "cheap" if request.goal == "cheapest" else "good"
    others = [words.other_attributes(rule, found.best, other) for other in found.builds[1:]]
    if len(others) > 2:
        count = f"At least {len(others)}" if len(found.builds) == MOST_BUILDS else len(others)
        return f"{count} other builds are just as {just_as}, such as one with {others[0]}. They are under Runners-up."
    if others:
        return f"It is just as {just_as} with {', or with '.join(others)}."
    if found.reshuffled:
        return f"It is just as {just_as} with {words.other_skills(rule, found.best, found.reshuffled)}."
    return ""


def _left_over(request: Request, best: Build, pools: tuple[Pool, ...]) -> str:
    rule = request.rule
    # What carries over is counted once, among the skill points.
    spare = [pool for pool in (pools[-1:] if rule.carries_over else pools) if pool.left > 0]
    if not spare:
        return ""
    sentences = [f"{listed([words.left_text(rule, pool) for pool in spare])}."]
    most = request.most_for_attributes
    if (
        request.attributes_charged
        and most is not None
        and (room := most - best.attribute_points) < spare[-1].left
    ):
        sentences.append(
            f"Attributes may take only {request.rule.points_text(room)} more."
            if room
            else "Attributes may take no more."
        )
    if request.goal == "best":
        sentences.append("Spending the rest would not raise the success.")
    return " ".join(sentences)


def _floor(request: Request, best: Build, lower_floor: LowerFloor) -> str:
    rule, (lowest, near) = request.rule, lower_floor

    def gain(lower: Build) -> str:
        if request.goal == "best":
            return f"reach {percent(lower.success)}"
        if lower.charged < best.charged:
            return f"save {words.charged_text(request, best.charged - lower.charged)}"
        return f"save {rule.points_text(best.attribute_points - lower.attribute_points, 'attribute')}"

    floor, changes = rule.level_text(request.floor), words.other_attributes(rule, best, lowest)
    if near and gain(near) != gain(lowest):
        return f"One level below {floor} would {gain(near)}. No floor at all would {gain(lowest)}, with {changes}."
    return f"Going below {floor} would {gain(lowest)}, with {changes}."


def _next_points(request: Request, best: Build, next_points: NextPoints) -> str:
    if purchase := next_points.purchase:
        sentences = [_purchase_text(request, best, purchase), _larger_share(request, purchase)]
    else:
        sentences = [f"would add nothing to this build, and nor would {LOOK_AHEAD}."]
    return " ".join(filter(None, [*sentences, _starting_over(request, next_points.rebuilds)]))


def _purchase_text(request: Request, best: Build, purchase: NextPurchase) -> str:
    bought = f"{words.purchases(request.rule, best, purchase.build)}, for {percent(purchase.build.success)} success"
    needs_leftover = purchase.build.charged - best.charged > purchase.extra or (
        not request.attributes_charged and purchase.build.attribute_points > best.attribute_points
    )
    leftover = " and the leftover" if needs_leftover else ""
    if purchase.extra > NEXT_POINTS:
        return f"would add nothing to this build. With {purchase.extra}{leftover}, buy {bought}."
    return f"{leftover} should buy {bought}.".lstrip()


def _larger_share(request: Request, purchase: NextPurchase) -> str:
    """The condition on a purchase that is legal only because the attributes' share grows with the budget."""
    most = request.most_for_attributes
    if most is None or purchase.build.attribute_points <= most:
        return ""
    larger = replace(request, own_budget=request.stated_budget + purchase.extra)
    return (
        f"That is legal only if the budget itself rises to {number(larger.budget)}, "
        f"which lets attributes take {larger.most_for_attributes:g}."
    )


def _starting_over(request: Request, rebuilds: tuple[Rebuild, ...]) -> str:
    """What the same points would reach in a new build, which is what the page shows if they are typed in."""
    better = [
        f"{percent(starting_over)} with {request.rule.points_text(request.stated_budget + extra, request.budget_buys)}"
        for extra, adding, starting_over in rebuilds
        if percent(starting_over) != percent(adding)
    ]
    return f"Starting over would reach {listed(better)}." if better else ""
