"""Breath as a house rule."""

from core.breath.drowning import stages
from core.capacity.house_rule import movement_topic
from core.house.topics import FormulaField
from core.rules.breath import BreathRule

HOUSE_RULE = movement_topic(
    BreathRule,
    blank={
        "hold": "constitution",
        "alive": "10",
        "round_seconds": 6,
        "scores": "3d6",
        "traits": {"constitution": {"label": "Constitution", "default": 10, "min": 3, "max": 18}},
    },
    formulas={
        "hold": FormulaField("Rounds before their breath runs out", "constitution", always_shown=True),
        "awake": FormulaField("Further rounds conscious", "d4"),
        "alive": FormulaField("Further rounds alive", "10", always_shown=True),
        "swim": FormulaField("Distance swum in a round", "5"),
        "swim_hold": FormulaField("Rounds before the trouble, if swimming", "constitution / 2"),
    },
    spoken_names={
        "hold": "how many rounds of {rule.round_seconds:g} seconds you can hold your breath",
        "awake": "how many more you stay conscious",
        "alive": "how many you stay alive once your breath runs out",
        "swim": "the {unit} that you swim in a round",
        "swim_hold": "how many rounds your breath lasts while you swim",
    },
    also_tried=lambda rule, character: [stages(rule, character, swimming=each) for each in (False, True)],
)
