import pytest

from core.packing import LONGEST_BYTES, pack, unpack
from core.rules.files import DataError, read_toml
from core.rules.games import Game, printed_games
from core.rules.notes import Notes

GOOD = """
name = "Test"
[[falling]]
summary = "A die for each 10 ft."
unit = "ft"
damage = "(floor(height / 10))d6"
dead = "damage >= hp"
victim.hp = { label = "Hit points", default = 3, min = 1, max = 9 }
source = { book = "None", checked = "memory" }
"""


def load(tmp_path, text):
    (path := tmp_path / "test.toml").write_text(text, encoding="utf-8", newline="")
    return read_toml(path, Game, id="test")


def test_a_file_as_windows_saves_it(tmp_path):
    assert (
        load(tmp_path, "\ufeff" + GOOD.replace("\n", "\r\n")).model_dump()
        == load(tmp_path, GOOD).model_dump()
    )


@pytest.mark.parametrize(
    ("good", "bad", "named"),
    [
        ('"ft"', '"cubits"', "falling.0.unit"),
        ("))d6", "))d", "falling.0.damage"),
        (">= hp", ">= health", "`dead` uses the unknown name `health`"),
        ("dead =", "daed =", "falling.0.daed"),
        ("default = 3", "default = 30", "falling.0.victim.hp"),
        ('"memory"', '"source"', "falling.0.source"),
        ('name = "Test"', "name = Test", "line 2"),
    ],
)
def test_a_bad_file_names_itself_and_the_key(tmp_path, good, bad, named):
    with pytest.raises(DataError, match=r"test\.toml") as error:
        load(tmp_path, GOOD.replace(good, bad))
    assert named in str(error.value)


def test_every_game_is_about_something():
    assert [
        game.id for game in printed_games() if not game.model_fields_set - {"id", "format", "name", "colour"}
    ] == []


def test_grades_run_up_to_their_cut_offs():
    notes = Notes(title="", grades={"A": 5, "B": 10})
    assert [notes.grade(gap) for gap in (0, 5, 5.1, 10.1)] == ["A", "A", "B", "F"]


@pytest.mark.parametrize(
    ("packed", "why"),
    [
        (pack("x" * (LONGEST_BYTES + 1)), "holds more than"),
        (pack(GOOD)[:-9], "cut short"),
        ("9.AAAA", "newer"),
        ("1.é", "damaged"),
    ],
)
def test_bad_packed_text_is_refused(packed, why):
    with pytest.raises(ValueError, match=why):
        unpack(packed)
