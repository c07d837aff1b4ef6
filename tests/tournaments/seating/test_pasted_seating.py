import pytest

from clubsite.club.rules.messages import Refusal
from tournaments.seating.pasted import read_seating

NAMES = [
    "Ёж",
    "50 Cent",
    "Стол 7",
    "Кот, учёный",
    "Судья Дредд",
    *(f"Игрок{letter}" for letter in "абвгдежзиклмноп"),
]
ROSTER = {name: number for number, name in enumerate(NAMES, 1)}
ONE, TWO = NAMES[:10], NAMES[10:]
EXPECTED = {(1, 1): list(range(1, 11)), (1, 2): list(range(11, 21))}
PAIRS = list(enumerate(zip(ONE, TWO, strict=True), 1))
RECORDS = [(table, seat, name) for table, ten in ((1, ONE), (2, TWO)) for seat, name in enumerate(ten, 1)]


def numbered(names):
    return [f"{seat}. {name}" for seat, name in enumerate(names, 1)]


LAYOUTS = {
    "chat": [
        "Кубок",
        "ТУР 1",
        "Стол №1",
        "Судья: Аист",
        *numbered(ONE),
        "",
        "2 стол",
        *TWO,
        "Отдыхают: Лис, Як",
    ],
    "seats out of order": ["Round 1, table 1", *numbered(ONE)[::-1], "Round 1, table 2", *TWO],
    "judge in the heading": ["Тур 1", "Стол 1 (судья Аист)", *ONE, "Стол 2 — судья Лис", *TWO],
    "side by side": ["Тур 1", "№\tСтол 1\tСтол 2", *(f"{n}\t{a}\t{b}" for n, (a, b) in PAIRS)],
    "each with numbers": ["Стол 1\t\tСтол 2", *(f"{n}\t{a.upper()}\t{n}\t{b}" for n, (a, b) in PAIRS)],
    "records": ["round,table,seat,player", *(f'1,{t},{s},"{name}"' for t, s, name in RECORDS[::-1])],
    "other columns": ["Ник;Место;Стол;Тур", *(f"{name};{s};{t};1" for t, s, name in RECORDS)],
    "no header": [f"1\t{t}\t{s}\t{name}" for t, s, name in RECORDS],
    "a table on a line": ["\t".join(["1", "1", *ONE]), "\t".join(["1", "2", *TWO])],
    "after the heading": ["Тур 1, стол 1: " + "; ".join(ONE), "Тур 1, стол 2: " + "; ".join(TWO)],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_layouts(layout):
    assert read_seating("\r\n".join(LAYOUTS[layout]), ROSTER) == EXPECTED


@pytest.mark.parametrize(
    ("lines", "problem"),
    [
        (
            ["Стол 1", *ONE[:9], "50 Cemt"],
            "Line 11: “50 Cemt” is not on the roster.\nThe roster has: 50 Cent.",
        ),
        (["Стол 1", *ONE[:9]], "players found: 9"),
        (["Стол 1", *ONE, "Стол 2", *TWO[:9], "еж"], "Ёж sits twice in round 1"),
        (["Стол 1", *numbered(ONE[:9]), f"9. {ONE[9]}"], "a seat number repeats"),
        (["Тур 0", *ONE], "counted from 1"),
        (["Стол 2", *ONE], "Nobody sits at table 1"),
        (["hello"], "No players were found"),
    ],
)
def test_nothing_is_guessed(lines, problem):
    with pytest.raises(Refusal, match=problem):
        read_seating("\n".join(lines), ROSTER)
