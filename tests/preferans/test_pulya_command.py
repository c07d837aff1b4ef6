"""No test here may use the database: the command needs none."""

import json
from decimal import Decimal
from functools import reduce
from io import StringIO
from operator import getitem

import pytest
from django.core.management import CommandError, call_command

from tests.preferans.examples import FOUR, THREE, TWO, each_example


@pytest.fixture
def pulya(tmp_path):
    def run(document, *arguments, encoding="utf-8"):
        path, printed = tmp_path / "game.json", StringIO()
        text = document if isinstance(document, str) else json.dumps(document, ensure_ascii=False)
        path.write_text(text, encoding=encoding)
        call_command("pulya", str(path), *arguments, stdout=printed)
        return json.loads(printed.getvalue()) if "json" in arguments else printed.getvalue()

    return run


@each_example
def test_published_results(pulya, example):
    assert pulya(example.document(), "--format", "json")["result"] == example.result


def test_json_holds_the_sheet_and_both_results(pulya):
    assert pulya(
        {"convention": "sochi", "players": ["A", "B", "C"], "sheet": {"mountain": [4, 3, 3]}},
        "--format",
        "json",
    ) == {
        "pool": ["0", "0", "0"],
        "mountain": ["4", "3", "3"],
        "whists": [["0", "0", "0"]] * 3,
        "exact": ["-6.67", "3.33", "3.33"],
        "result": [-6, 3, 3],
    }


def test_the_table_shows_the_steps_and_the_payments(pulya):
    lines = [" ".join(line.split()) for line in pulya(FOUR.document()).splitlines()]
    assert "Юг 16 12 172.50 -8.00 164.50 164" in lines
    assert lines[-3:] == ["Запад -> Юг: 113", "Восток -> Юг: 51", "Восток -> Север: 50"]


def test_the_table_says_where_a_whist_was_moved(pulya):
    assert "Юг has −6 instead of −7" in pulya(THREE.document(sheet={"mountain": [4, 3, 3]}))


def test_the_table_speaks_the_shell_s_language(pulya, monkeypatch):
    monkeypatch.setenv("LANGUAGE", "ru")
    assert "Кто кому платит" in pulya(TWO.document())


def test_a_game_not_yet_begun(pulya):
    assert "Nobody owes anything." in pulya({"convention": "rostov", "players": ["A", "B"], "deals": []})


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_files_saved_on_windows(pulya, encoding):
    assert "Север -> Юг: 12" in pulya(TWO.document(), encoding=encoding)


def test_figures_as_people_type_them(pulya):
    sheet = {"pool": None, "mountain": ["−0,5", 1.5], "whists": [[None, " 7 "], ["0", 0]]}
    options = {
        "whist_style": "Gentleman",
        "allpass_prices": [1, "2"],
        "allpass_exit": [6, 7, 8],
        "aid": False,
    }
    document = TWO.document(convention=" Sochi", target="20", options=options, sheet=sheet)
    # Two points of mountain are 10 whists each way.
    assert pulya(document, "--format", "json")["result"] == [17, -17]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"convention": "moscow"}, "convention: “moscow” is not one of: sochi, leningrad, rostov"),
        ({"convention": None}, "The key “convention” is missing"),
        ({"players": ["A"]}, "players: Preferans takes 2, 3 or 4 players, not 1"),
        ({"players": ["Ёжик", "ЕЖИК"]}, "players[1]: “ЕЖИК” is at the table twice"),
        ({"players": ["A", " "]}, "players[1]: A name"),
        ({"players": "A, B"}, "players: A list"),
        ({"target": 0}, "target: A whole number from 1"),
        ({"shet": {}}, "The key “shet” is unknown"),
        ({"options": {"aid": "maybe"}}, "options.aid: Write true or false"),
        ({"options": {"allpass_prices": []}}, "options.allpass_prices: At least one"),
        ({"sheet": []}, "sheet: An object"),
        ({"sheet": {"gora": [1, 2]}}, "sheet: The key “gora” is unknown"),
        ({"sheet": {"pool": [1, 2, 3]}}, "sheet.pool: One item for each player is needed: 2, not 3"),
        ({"sheet": {"pool": [1, -2]}}, "sheet.pool[1]: This number cannot be negative"),
        ({"sheet": {"pool": [True, 2]}}, "sheet.pool[0]: “true” is not a number"),
        ({"sheet": {"mountain": [float("nan"), 2]}}, "sheet.mountain[0]: “NaN” is not a number"),
        ({"sheet": {"mountain": [1e300, 2]}}, "too many digits"),
        ({"sheet": {"whists": [[0, "1,240"], [0, 0]]}}, "sheet.whists[0][1]: “1,240” may be thousands"),
        ({"sheet": {"whists": [[0, 1], [0, 5]]}}, "sheet.whists[1][1]: Players cannot write whists on"),
        (
            {"deals": [{"kind": "misere", "declarer": 2, "taken": 0}]},
            "deals[0].declarer: A whole number from 0 to 1",
        ),
    ],
)
def test_a_refusal_names_the_place_and_the_cause(pulya, changes, message):
    with pytest.raises(CommandError) as refusal:
        pulya(TWO.document(**changes))
    assert message in str(refusal.value)


def test_broken_json(pulya):
    with pytest.raises(CommandError, match="not valid JSON at line 2"):
        pulya('{"convention":\n')


def test_published_sheets_and_deals(pulya, reference_data):
    lines = (reference_data / "preferans.jsonl").read_text(encoding="utf-8").splitlines()
    assert lines
    for case in map(json.loads, lines):
        output = pulya(case["file"], "--format", "json")
        for place, expected in case["expected"].items():
            name, *seats = place.split(".")
            error = abs(Decimal(reduce(getitem, map(int, seats), output[name])) - Decimal(str(expected)))
            assert error <= Decimal(str(case.get("tolerance", 0))), (case["id"], place)
