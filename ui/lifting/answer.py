"""The Lifting page's answer, in words."""

from core.capacity.amounts import Attempt
from core.lifting.answer import LiftRuling, PartyLift, matching_scores, party_lift, spoken_ruling
from core.rules.base import Trait
from core.rules.games import GameRule
from core.rules.lifting import LiftingRule
from core.rules.wording import addressed_to
from ui.capacity.words import against_real, chance_figure, span_amount, span_text, subject_name
from ui.kit import blocks
from ui.kit.answer import Answer, Figure, Members
from ui.kit.blocks import bold, markup
from ui.kit.text import amount, number, rounded_down
from ui.lifting.settings import LiftingSettings


def least_share_text(share: float) -> str:
    """A lower bound on a share of real people, as an overhead lift gives. It is rounded down."""
    return f"{number(min(rounded_down(100 * float(share)), 99.9), pad=True)}%"


def load_number(settings: LiftingSettings, rule: LiftingRule, kg: float) -> str:
    """A game's limit for a table: a range, if the game counts loads in a measure of its own."""
    return span_text(settings, *rule.counted_in.span(kg)) if rule.counted_in else settings.limit_number(kg)


def answer(settings: LiftingSettings) -> Answer:
    result, entry = settings.result, settings.entry
    median = settings.real_text(result.real_median_kg)
    if entry is None or (ruling := result.ruling) is None:
        real_lift = f"In reality, half of {settings.real_name} can deadlift {median}."
        if instead := settings.game.instead_of("lifting"):
            sentence = f"{settings.game.name} has no rule that turns a score into a weight. {real_lift}"
            return Answer(sentence, tags=[instead.tag], ruling=instead.why)
        return Answer(real_lift, notes=[blocks.no_rule(settings.game, "lifting", "lifting")])
    if settings.is_party:
        return _whole_party(settings, entry, median)
    rule = entry.rule
    if rule.counted_in:
        ending = markup(" at the middle of that range, {}", against_real(settings, ruling.typical_kg))
    elif rule.overhead_only:
        ending = markup(
            " overhead, and so at least that off the ground. That outlifts at least {} of {}",
            bold(least_share_text(ruling.outlifted)),
            settings.real_name,
        )
    else:
        ending = markup(", {}", against_real(settings, ruling.typical_kg))
    sentence = markup(
        "{}: {} lifts {}{}{}.",
        bold(entry.name),
        subject_name(settings, rule),
        bold(settings.limit_text(ruling.typical_kg)),
        " on a typical roll" if ruling.rolled else "",
        ending,
    )
    real = Figure(median, f"real average deadlift ({settings.real_tag})", "reality")
    spoken = spoken_ruling(rule, settings.traits, settings.limit_text)
    notes = [spoken.small_print]
    if ruling.rolled:
        possible = span_amount(settings, *ruling.possible_kg)
        notes.append(f"From the worst roll to the best: {possible}. “Can they lift it?” has the odds.")
    tags = [rule.tag_for(settings.traits), "unofficial stand-in" if rule.unofficial else ""]
    return Answer(
        sentence, [*_likely_range(settings, ruling), real], notes=notes, tags=tags, ruling=spoken.words
    )


def _whole_party(settings: LiftingSettings, entry: GameRule[LiftingRule], median: str) -> Answer:
    rule, party = entry.rule, party_lift(entry.rule, list(settings.members.values()), 0)
    attempts = dict(zip(settings.members, party.alone, strict=True))
    name = next(name for name, attempt in attempts.items() if attempt is party.strongest)
    best, team = party.strongest, party.together
    overhead = " overhead" if rule.overhead_only else ""
    typically = " on a typical roll" if best.rolled else ""
    sentence = markup(
        "{}: {} lifts the most, {}{}{}{}.",
        bold(entry.name),
        name,
        bold(settings.limit_text(best.typical)),
        overhead,
        typically,
        "" if rule.overhead_only else markup(", {}", against_real(settings, best.typical)),
    )
    spoken = spoken_ruling(rule, settings.members[name], settings.limit_text)
    ruling = addressed_to(name, spoken.words)
    if team:
        joint = settings.limit_text(team.typical)
        ruling = f"Together they lift {joint}{overhead}{typically}."
    return Answer(
        sentence,
        [Figure(median, f"real average deadlift ({settings.real_tag})", "reality")],
        members=Members(
            "Each lifts", {name: settings.limit_text(each.typical) for name, each in attempts.items()}
        ),
        notes=[_how_together(rule) if team else spoken.small_print],
        tags=[
            *dict.fromkeys(map(rule.tag_for, settings.members.values())),
            "unofficial stand-in" if rule.unofficial else "",
        ],
        ruling=ruling,
    )


def _how_together(rule: LiftingRule) -> str:
    if rule.together:
        return "“Together” follows the game's own rule for a team."
    return "Adding their lifts is our assumption, and needs room for everyone to get a grip."


def _likely_range(settings: LiftingSettings, ruling: LiftRuling) -> list[Figure]:
    if not ruling.rolled:
        return []
    return [Figure(span_text(settings, *ruling.likely_kg), f"{settings.unit} on 9 rolls in 10")]


def _question(settings: LiftingSettings, rule: LiftingRule, who: str, *attempts: Attempt) -> str:
    overhead = " overhead" if rule.overhead_only else ""
    return f"Can {who} lift {settings.weight_text(*attempts)}{overhead}?"


def odds_answer(settings: LiftingSettings, entry: GameRule[LiftingRule], attempt: Attempt) -> Answer:
    label = (
        "on one roll" if attempt.rolled else f"the limit is {settings.attempt_text(attempt)}, with no roll"
    )
    return Answer(
        _question(settings, entry.rule, subject_name(settings, entry.rule), attempt),
        [chance_figure(attempt.chance(settings.weight_kg), label, entry.game.colour)],
    )


def party_answer(settings: LiftingSettings, entry: GameRule[LiftingRule], party: PartyLift) -> Answer:
    rule, kg, team = entry.rule, settings.weight_kg, party.together
    who = "the party" if settings.pc else "your character"
    if team is None:
        figure = chance_figure(party.strongest.chance(kg), "alone")
        return Answer(_question(settings, rule, who, *party.alone), [figure])
    figures = [
        chance_figure(party.strongest.chance(kg), "the strongest alone"),
        chance_figure(team.chance(kg), "all together", entry.game.colour),
        Figure(
            settings.attempt_text(team), "their typical joint lift" if team.rolled else "their joint lift"
        ),
    ]
    return Answer(_question(settings, rule, who, *party.alone, team), figures, notes=[_how_together(rule)])


def your_scores(settings: LiftingSettings, entry: GameRule[LiftingRule]) -> dict[str, str]:
    """The visitor's Strength in a game, by `weight` unless it lifts only overhead, and by `percentile`."""
    trait = entry.rule.strength
    scores = matching_scores(settings.population(entry), settings.deadlift_kg, settings.real)
    by_weight = {"weight": _between(trait, *scores.by_weight)} if scores.by_weight else {}
    return by_weight | {"percentile": trait.text(scores.by_percentile)}


def _between(trait: Trait, below: int | None, above: int | None) -> str:
    """Such as “6”, “6 to 7”, “under 3” or “over 18”."""
    scores = " to ".join(trait.text(score) for score in dict.fromkeys((below, above)) if score is not None)
    if below is None:
        return f"under {scores}"
    return f"over {scores}" if above is None else scores


def deadlift_answer(settings: LiftingSettings) -> Answer:
    figures, purposes = [], {"weight": "to lift the same", "percentile": "to rank the same"}
    if entry := settings.entry:
        figures = [
            Figure(score, f"in {entry.name}, {purposes[way]}", entry.game.colour)
            for way, score in your_scores(settings, entry).items()
        ]
    deadlift = amount(settings.deadlift, settings.unit, 2)
    sentence = markup("A deadlift of {} is {}.", deadlift, against_real(settings, settings.deadlift_kg))
    return Answer(sentence, figures, tags=[settings.real_tag])
