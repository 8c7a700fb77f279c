import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.pointbuy.wishes import Row, join_row, read_rows, split_row
from tests.pointbuy.cases import rule_of


def blank_or(*cells):
    return st.sampled_from([None, *cells])


@given(
    st.none() | st.text(min_size=1),
    blank_or("DX"),
    blank_or("A"),
    blank_or("14", "75%", "d8", "1:2/3*4"),
    blank_or("2"),
)
def test_any_name_survives_a_link(name, attribute, difficulty, wanted, importance):
    row = Row(name, attribute, difficulty, wanted, importance)
    assert split_row(join_row(row)) == row


def test_a_row_typed_by_hand_may_stop_short():
    assert split_row("Sword:DX/A") == Row("Sword", "DX", "A", None, None)
    assert split_row("Sword") == Row("Sword", None, None, None, None)
    assert split_row("Lore: Elves:IQ/A") == Row("Lore: Elves", "IQ", "A", None, None)


@pytest.mark.parametrize(
    ("game", "kind", "wanted", "level", "chance"),
    [
        ("gurps-4e", "DX/A", " 14+ ", 14, None),
        ("gurps-4e", "DX/A", "62,5 %", None, 0.625),
        ("savage-worlds", "AGI/S", "D8", 3, None),
        ("savage-worlds", "AGI/S", "4", 1, None),
    ],
)
def test_targets_as_people_type_them(game, kind, wanted, level, chance):
    [wish], _ = read_rows([split_row(f"Skill:{kind}:{wanted}")], rule_of(game))
    assert (wish.level, wish.chance) == (level, chance)


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("Sword", "it has no attribute and no difficulty"),
        ("Sword:DX/VH:12", "a skill on DX must be one of"),
        ("Sword:AGI/A:12", "no attribute “AGI”"),
        ("Sword:DX/A:0.75", "“0.75” is neither"),
        ("Sword:DX/A:+2", "“+2” is neither"),
        ("Sword:DX/A:-1", "“-1” is neither"),
        ("Sword:DX/A:1 4", "“1 4” is neither"),
        ("Sword:DX/A:120%", "“120%” is neither"),
    ],
)
def test_a_half_filled_row_is_named(row, why):
    wishes, [fault] = read_rows([split_row("Bow:DX/H:12"), split_row(row)], rule_of("gurps-3e"))
    assert [wish.name for wish in wishes] == ["Bow"]
    assert fault.startswith("Row 2, “Sword”,")
    assert why in fault


def test_over_200_skills_is_refused():
    rows = [split_row("Bow:DX/H:12")] * 201
    assert len(read_rows(rows[:200], rule_of("gurps-4e"))[0]) == 200
    with pytest.raises(ValueError, match="201 skills, and the limit is 200"):
        read_rows(rows, rule_of("gurps-4e"))
