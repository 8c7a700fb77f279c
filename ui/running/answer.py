"""The Running page's answer, in words."""

from dataclasses import replace

from core.capacity.amounts import Character
from core.capacity.ruling import spoken_ruling
from core.chances import strict
from core.rules.games import GameRule
from core.rules.running import RunningRule
from core.rules.wording import Spoken
from core.running.chase import CHASE_SECONDS, Chase
from ui.capacity.words import chance_figure
from ui.kit.answer import Answer, Figure, Members
from ui.kit.text import amount
from ui.movement.answer import for_one, for_party, real_average, without_rule
from ui.running.settings import RunningSettings

CHASE_LENGTH = f"{CHASE_SECONDS // 60} minutes"


def _spoken(settings: RunningSettings, entry: GameRule[RunningRule], character: Character) -> Spoken:
    rule = entry.rule
    distance = amount(
        settings.in_a_round(rule, settings.attempt(entry, character).typical), settings.length_unit
    )
    span = "a second" if rule.round_seconds == 1 else "a round"
    return spoken_ruling(
        rule, rule.sprint, character, amount=f"{distance} {span}", counted_in=f"{rule.unit} {span}"
    )


def _is_sure(chase: Chase, round: int) -> bool:
    return bool(chase.caught[round - 1] == 1 and not chase.caught[: round - 1].any())


def outcome(chase: Chase) -> str:
    """Such as “caught in round 3”."""
    if (typical := chase.typical_round) is None:
        return "usually stays ahead" if chase.chance else "stays ahead"
    return f"caught in round {typical}" if _is_sure(chase, typical) else f"usually caught by round {typical}"


def _chase_figure(chase: Chase, colour: str) -> Figure:
    escapes = float(strict(1 - chase.chance, chase.chance < 1, chase.chance == 0))
    if (typical := chase.typical_round) is None:
        return chance_figure(escapes, f"still ahead after {CHASE_LENGTH}", colour)
    if escapes:
        return chance_figure(escapes, f"get away; {outcome(chase)}", colour)
    return Figure("Caught", f"{'in' if _is_sure(chase, typical) else 'usually by'} round {typical}", colour)


def answer(settings: RunningSettings) -> Answer:
    if (entry := settings.entry) is None:
        return without_rule(settings)
    said, pursuer = _chase_answer(settings, entry), entry.rule.score_trait.phrase(int(settings.pursuer))
    return replace(
        said, notes=[*said.notes, f"The pursuer has {pursuer}, and starts {settings.lead_text} behind."]
    )


def _chase_answer(settings: RunningSettings, entry: GameRule[RunningRule]) -> Answer:
    rule, colour = entry.rule, entry.game.colour
    if not settings.is_party:
        figures = [_chase_figure(settings.chase(rule, settings.traits), colour), *real_average(settings)]
        return for_one(settings, entry, _spoken(settings, entry, settings.traits), figures)
    chases = {name: settings.chase(rule, traits) for name, traits in settings.members.items()}
    away = sum(chase.typical_round is None for chase in chases.values())
    return for_party(
        settings,
        entry,
        lambda character: _spoken(settings, entry, character),
        [Figure(f"{away} of {len(chases)}", "should stay ahead", colour), *real_average(settings)],
        Members("Each chased alone", {name: outcome(chase) for name, chase in chases.items()}),
    )
