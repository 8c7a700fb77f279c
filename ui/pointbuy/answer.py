"""The page's answer in words: for a table of skills, for ability scores, or for an imported character."""

from dataclasses import replace

from markupsafe import Markup

from core.pointbuy.answer import ArrayAnswer, BuildAnswer, NoBuild
from core.pointbuy.resplit import Resplit
from core.pointbuy.scores import MOST_ARRAYS, Array
from core.rules.pointbuy import PointBuyRule
from ui.kit.answer import Answer, Figure
from ui.kit.blocks import bold, joined, markup
from ui.kit.text import listed, number, percent, signed
from ui.pointbuy import words
from ui.pointbuy.advice import advice
from ui.pointbuy.settings import PointBuySettings
from ui.pointbuy.solving import solve
from ui.pointbuy.words import unbroken

_MOST_REASONS = 6


def answer(settings: PointBuySettings) -> Answer:
    """If your game has no point buy, this is the answer for any game that is shown instead."""
    if settings.shows_no_rule and (instead := settings.game.instead_of("pointbuy")):
        sentence = markup("{} has no point buy.", bold(settings.game.name))
        return Answer(sentence, tags=[instead.tag], ruling=instead.why)
    match found := solve(settings):
        case BuildAnswer():
            built = _build(settings, found)
            return replace(built, tags=[*built.tags, "example"]) if settings.shows_example else built
        case ArrayAnswer():
            return _array(settings, found)
        case Resplit():
            return _character(settings.entry.rule, found)
        case NoBuild():
            reasons = [_full_size(reason) for reason in found.reasons[:_MOST_REASONS]]
            return Answer(_about_game(settings, "this cannot be built as it stands."), notes=reasons)


def _about_game(settings: PointBuySettings, claim: str) -> Markup:
    house = ", with house costs" if settings.house_tables else ""
    return markup("{}{}: {}", bold(settings.entry.name), house, claim)


def _full_size(note: str) -> Markup:
    """This page's notes are advice, and not small print."""
    return markup('<div style="font-size:1rem;line-height:1.6;color:var(--rc-ink)">{}</div>', note)


def _remarks(*lines: tuple[str, str]) -> list[Markup]:
    """Each text that is not empty, led by a word or two in bold."""
    return [_full_size(markup("{} {}", bold(lead), text)) for lead, text in lines if text]


def _build(settings: PointBuySettings, found: BuildAnswer) -> Answer:
    request, best, rule = found.request, found.plan.best, found.request.rule
    attributes, success = words.chosen_attributes(rule, best), percent(best.success)
    spent = [rule.points_text(pool.spent, pool.buys) for pool in found.pools]
    if request.goal == "cheapest":
        verdict = (
            "the budget is too small. The skills' targets take"
            if found.over_budget
            else "each skill listed reaches its target for"
        )
        claim = markup("{} {}, with {}.", verdict, joined(map(bold, spent), " and "), attributes)
    else:
        claim = markup("{} buy {} success at best, with {}.", listed(spent), bold(success), attributes)
    for_skills = found.pools[-1]
    of_attribute_pool = (
        "" if request.most_for_attributes is None else f"of {number(request.most_for_attributes)} "
    )
    of_skill_pool = f"of {number(for_skills.size)} " if for_skills.buys else ""
    carried = for_skills.size - request.stated_budget
    carried_note = f", with {number(carried)} carried over" if carried else ""
    odds_tag = settings.odds.roll.source.tag
    return Answer(
        _about_game(settings, claim),
        [
            Figure(number(best.attribute_points), f"{of_attribute_pool}{rule.currency} on attributes"),
            Figure(number(best.skill_points), f"{of_skill_pool}{rule.currency} on skills{carried_note}"),
            Figure(success, "average chance of success", settings.entry.game.colour),
        ],
        notes=_remarks(*advice(found)),
        tags=[rule.source.tag or (f"odds {odds_tag}" if odds_tag else "")],
    )


def _array(settings: PointBuySettings, found: ArrayAnswer) -> Answer:
    rule = settings.rule
    claim, remarks = _priced_array(rule, found) if settings.goal == "price" else _best_array(rule, found)
    figures = [Figure(number(found.best.points), f"of {rule.points_text(settings.budget)}")]
    if rule.scores and not rule.scores.direct:
        figures.append(Figure(signed(found.best.modifiers), "sum of modifiers"))
    if found.rolled_worth_more is not None:
        share = percent(found.rolled_worth_more)
        figures.append(Figure(share, "of rolled sets are worth more", settings.entry.game.colour))
    return Answer(_about_game(settings, claim), figures, notes=remarks, tags=[rule.source.tag])


def _priced_array(rule: PointBuyRule, found: ArrayAnswer) -> tuple[Markup, list[Markup]]:
    verdict = "just the budget"
    if left := found.points_left:
        verdict = f"{number(abs(left))} {'under' if left > 0 else 'over'} the budget"
    claim = markup("this array costs {}, {}.", bold(rule.points_text(found.best.points)), verdict)
    return claim, _remarks(("Not legal.", " ".join(found.faults)))


def _scores_text(rule: PointBuyRule, array: Array) -> Markup:
    return joined((unbroken(f"{one.id} {rule.level_text(one.score)}") for one in array.abilities), ", ")


def _best_array(rule: PointBuyRule, found: ArrayAnswer) -> tuple[Markup, list[Markup]]:
    abilities, tied, left = found.best.abilities, found.ties, found.points_left
    bought = joined((unbroken(f"{one.id} {rule.level_text(one.bought)}") for one in abilities), ", ")
    bonuses = joined((unbroken(f"{signed(one.bonus)} {one.id}") for one in abilities if one.bonus), ", ")
    tie = ""
    if len(tied) == 1:
        tie = markup("One other array is just as good: {}.", _scores_text(rule, tied[0]))
    elif tied:
        count = f"At least {len(tied)}" if len(tied) == MOST_ARRAYS - 1 else len(tied)
        tie = markup("{} other arrays are just as good, such as {}.", count, _scores_text(rule, tied[0]))
    remarks = _remarks(
        ("Buy", markup("{}, then add {}.", bought, bonuses) if bonuses else ""),
        ("A tie.", tie),
        ("Left over.", f"{rule.points_text(left)}, with which no score can be raised." if left else ""),
    )
    return markup("the best array is {}.", bold(_scores_text(rule, found.best))), remarks


def _character(rule: PointBuyRule, found: Resplit) -> Answer:
    name = bold(found.name or "This character")
    if found.saving <= 0:
        exception = ", apart from what is held fixed" if found.held else ""
        return Answer(
            markup("{} is already split as cheaply as can be{}.", name, exception), tags=[rule.source.tag]
        )
    moved = [
        unbroken(f"{one.name} {number(one.after)}") for one in found.attributes if one.after != one.before
    ]
    promise = "No number on the sheet falls."
    if lowered := [one.name for one in found.attributes if one.after < one.before]:
        promise = (
            f"Nothing else on the sheet falls, but plain {listed(lowered)} rolls do, "
            "and so do the defaults of skills that it does not list."
        )
    by_moving = markup(" with {}", Markup(listed([*moved]))) if moved else ""
    return Answer(
        markup("{} can save {}{}. {}", name, bold(rule.points_text(found.saving)), by_moving, promise),
        [
            Figure(signed(found.attribute_points, 1), f"{rule.currency} on attributes"),
            Figure(signed(found.skill_points, 1), f"{rule.currency} on skills and spells"),
        ],
        tags=[rule.source.tag],
    )
