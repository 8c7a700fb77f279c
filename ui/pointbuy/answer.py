"""The answer for attributes against skills, and the words on how it is computed."""

from collections.abc import Callable
from dataclasses import dataclass

from markupsafe import Markup

from core.dice import DiceError
from core.pointbuy.frontiers import TooLargeError
from core.pointbuy.obstacles import obstacles
from core.pointbuy.plan import MOST_BUILDS, NEXT_POINTS, Plan, below_floor, next_step, plan
from core.pointbuy.request import Build, Request
from core.pointbuy.tables import LimitError
from core.pointbuy.wishes import TooManySkillsError
from core.rules.notes import notes
from ui import blocks
from ui.blocks import Figure, bold, markup
from ui.pointbuy import words
from ui.pointbuy.settings import PointBuySettings
from ui.text import listed, number, percent, quoted

_MOST_REASONS = 6


@dataclass(frozen=True)
class Result:
    """The plan for the page's settings or, if there is none, why. `faults` names the rows that were not counted."""

    request: Request | None = None
    plan: Plan | None = None
    obstacles: tuple[str, ...] = ()
    faults: tuple[str, ...] = ()


def solve(settings: PointBuySettings) -> Result:
    if settings.usual_odds is None:
        return Result(obstacles=(f"{settings.entry.name} has no skill roll, so its chances are unknown.",))
    try:
        request, faults = settings.request()
        if not request.wishes:
            return Result(
                obstacles=("Add a skill to the table, with an attribute and a difficulty from this game.",),
                faults=tuple(faults),
            )
        if request.goal == "cheapest" and (
            aimless := [quoted(w.name) for w in request.wishes if not w.has_target]
        ):
            faults.append(f"Nothing is wanted of {words.briefly(aimless)} yet, so the least is spent there.")
        return Result(request, plan(request), obstacles(request), tuple(faults))
    except (TooManySkillsError, LimitError, TooLargeError, DiceError) as error:
        return Result(obstacles=(str(error),))


def game_title(settings: PointBuySettings) -> Markup:
    return bold(settings.entry.name) + (", with house costs" if settings.house_tables else "")


def remarks(*lines: tuple[str, str]) -> Markup:
    """Short findings under an answer, each led by a word or two in bold."""
    items = (markup("{} {}", bold(lead), text) for lead, text in lines if text)
    return markup('<div class="rc-prose">{}</div>', blocks.paragraphs(*items))


def show_no_answer(settings: PointBuySettings, reasons: tuple[str, ...] | list[str]) -> None:
    sentence = markup("{}: this cannot be built as it stands.", game_title(settings))
    blocks.answer(
        sentence, (), markup('<div class="rc-prose">{}</div>', blocks.paragraphs(*reasons[:_MOST_REASONS]))
    )


def show_answer(settings: PointBuySettings, result: Result) -> None:
    if not (result.request and result.plan):
        show_no_answer(settings, result.obstacles)
        return
    request, best, rule = result.request, result.plan.best, result.request.rule
    attributes, success = words.chosen_attributes(rule, best), percent(best.success)
    if request.goal == "cheapest":
        verdict = (
            "the budget is too small. The targets take" if result.obstacles else "every target is met for"
        )
        claim = markup("{} {}, with {}.", verdict, bold(rule.points_text(best.points)), attributes)
    else:
        claim = markup(
            "{} buy {} success at best, with {}.", rule.points_text(best.points), bold(success), attributes
        )
    pool = "" if request.most_for_attributes is None else f"of {number(request.most_for_attributes)} "
    skill_pool = "" if request.attributes_charged else f"of {number(request.budget)} "
    next_points = "" if result.obstacles else _if_feasible(_next_points, request, result.plan)
    odds_tag = settings.odds.roll.source.tag
    blocks.answer(
        markup(
            "{}: {}{}",
            game_title(settings),
            claim,
            blocks.tag(rule.source.tag or (odds_tag and f"odds {odds_tag}")),
        ),
        [
            Figure(number(best.attribute_points), f"{pool}on attributes"),
            Figure(number(best.skill_points), f"{skill_pool}on skills"),
            Figure(success, "weighted success", settings.entry.game.colour),
        ],
        remarks(
            ("Over budget.", " ".join(result.obstacles)),
            ("A tie.", _ties(request, result.plan)),
            ("Left over.", _left_over(request, result.plan)),
            ("The floor.", _if_feasible(_floor, request, result.plan)),
            (f"The next {rule.points_text(NEXT_POINTS)}", next_points),
        ),
    )


def _if_feasible(remark: Callable[[Request, Plan], str], request: Request, found: Plan) -> str:
    """A remark that needs a wider search than the answer did is left out if that search is too large."""
    try:
        return remark(request, found)
    except TooLargeError:
        return ""


def _ties(request: Request, found: Plan) -> str:
    rule, just_as = request.rule, "cheap" if request.goal == "cheapest" else "good"
    others = [words.other_attributes(rule, found.best, other) for other in found.builds[1:]]
    if len(others) > 2:
        count = f"{'At least ' * (len(found.builds) == MOST_BUILDS)}{len(others)} other builds"
        return f"{count} are just as {just_as}, such as one with {others[0]}. They are under Runners-up."
    if others:
        return f"It is just as {just_as} with {', or with '.join(others)}."
    if found.reshuffled:
        return f"It is just as {just_as} with {words.other_skills(rule, found.best, found.reshuffled)}."
    return ""


def _left_over(request: Request, found: Plan) -> str:
    if (spare := request.budget - found.best.charged) <= 0:
        return ""
    # Low attributes can give back more than the skills cost.
    share = f" of the {number(request.budget)}" * (spare <= request.budget)
    left = f"{request.rule.points_text(spare)}{share}{'' if request.attributes_charged else ' for skills'}."
    if request.goal == "cheapest":
        return left
    most = request.most_for_attributes
    if request.attributes_charged and most is not None and found.best.attribute_points + spare > most:
        return f"{left} Attributes may take only {number(most)}, and nothing else that cheap raises a chance."
    return f"{left} Nothing that cheap raises a chance."


def _floor(request: Request, found: Plan) -> str:
    if (lowest := below_floor(found)) is None:
        return ""
    rule, best = request.rule, found.best

    def gain(lower: Build) -> str:
        if request.goal == "cheapest":
            return f"save {rule.points_text(best.charged - lower.charged or best.points - lower.points)}"
        return f"reach {percent(lower.success)}"

    floor, changes = rule.level_text(request.floor), words.other_attributes(rule, best, lowest)
    if (near := below_floor(found, 1)) and gain(near) != gain(lowest):
        return f"One level below {floor} would {gain(near)}. No floor at all would {gain(lowest)}, with {changes}."
    return f"Going below {floor} would {gain(lowest)}, with {changes}."


def _next_points(request: Request, found: Plan) -> str:
    if (step := next_step(found)) is None:
        return "would buy nothing: these skills are at their best, or at a cap."
    bought = (
        f"{words.purchases(request.rule, found.best, step.build)}, for {percent(step.build.success)} success"
    )
    if step.extra > NEXT_POINTS:
        return f"would buy nothing. With {number(step.extra)}, buy {bought}."
    spare = step.build.points - found.best.points > NEXT_POINTS
    return f"{'and the leftover ' * spare}should buy {bought}."


def methods_text(title: str, *names: str) -> Markup:
    texts = (method.text for method in notes("pointbuy").methods if method.name in names)
    return markup("<h3>{}</h3>{}", title, blocks.paragraphs(*texts))


def house_note(settings: PointBuySettings) -> str:
    return (
        f"Your own costs replace the printed ones for {listed(settings.house_tables)}."
        if settings.house_tables
        else ""
    )


def show_method(settings: PointBuySettings, result: Result) -> None:
    working = [house_note(settings)]
    if result.plan:
        best = result.plan.best
        working.append(
            f"Here, {number(best.attribute_points)} on attributes and {number(best.skill_points)} on skills "
            f"make {settings.rule.points_text(best.points)}."
        )
    if settings.usual_odds:
        roll = settings.odds.roll
        working.append(
            markup("The roll ({}). {}{}", settings.odds.task_text, roll.summary, blocks.tag(roll.source.tag))
        )
    blocks.method(
        blocks.rule_text(settings.entry, *working),
        methods_text("The search", "The optimum", "Success", "A playable character"),
    )
