"""What scripts rely on: headers, formats and refusals."""

import json

import pytest
from django.core.management import CommandError

from clubsite.club.models import Season
from tests.tournaments.factories import DAY, TEN, make_event, make_game
from tests.tournaments.files.samples import game, saved
from tests.tournaments.readouts import printed, run
from tournaments.models import Stage

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def cup():
    event = make_event()
    Season.objects.create(name="Весна", starts_on=DAY, min_games=2)
    seats = {1: {"bonus": ".625", "penalty": ".1"}}
    make_game(event, ["=1+1", *TEN[1:]], seats=seats)
    make_game(Stage.objects.create(event=event, name="final"), winner="black")


def test_standings_as_csv():
    header, first = run("standings", "cup", "--through", "MAIN", "--format", "csv")[0].splitlines()[:2]
    assert header.startswith(
        "place,player,games,total,extra_total,bonus,penalty,best_move,ci,wins,wins_don,wins_sheriff,first_killed"
    )
    assert first == "1,'=1+1,1,1.53,0.53,0.63,0.10,0.00,0.00,1,0,0,0,0.00"


def test_json_has_the_same_keys_with_decimals_as_strings():
    rows = json.loads(run("standings", "cup", "--format", "json")[0])
    assert list(rows[0]) == list(printed("standings", "cup")[0])
    assert [rows[-1][key] for key in ("place", "player", "games", "total")] == [11, "=1+1", 1, "1.53"]


def test_an_empty_team_table_says_why():
    table, warning = run("standings", "cup", "--teams", "--format", "json")
    assert json.loads(table) == []
    assert "has no teams" in warning


def test_the_rating_lists_everyone_but_places_only_those_with_enough_games():
    lines = run("rating", "--season", "весна", "--format", "csv")[0].splitlines()
    assert lines[0] == "place,player,games,red_wins,black_wins,best_move,bonus,penalty,score,rating"
    assert lines[1] == "1,Барс,2,1,0,0.00,0.00,0.00,2.00,100.50"
    assert lines[-2] == ",'=1+1,1,1,0,0.00,0.63,0.10,2.53,253.25"
    assert json.loads(run("rating", "--season", "Весна", "--format", "json")[0])[-1]["place"] is None
    assert printed("rating")[0]["player"] == "'=1+1"


def test_tables_for_people_speak_the_shells_language(monkeypatch):
    assert "Coefficients: red 1, black 1." in run("rating")[0]
    monkeypatch.setenv("LANGUAGE", "ru")
    header, first = run("standings", "cup", "--through", "Основной этап")[0].splitlines()[:2]
    assert (header.split()[1], first.split()[:4]) == ("Игрок", ["1", "=1+1", "1", "1,53"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["standings", "cap"], "no event “cap”. Known: cup"),
        (["export_games", "cap"], "no event “cap”"),
        (["export_games", "cup", "--rules-to", "missing/rules.json"], "cannot be saved"),
        (["standings", "cup", "--through", "semi"], "no stage “semi”. Known: main, final"),
        (["rating", "--season", "Лето"], "no season “Лето”. Known: Весна"),
        (["import_games", "missing.csv", "--event", "cup"], "no file missing.csv"),
        (["import_games", "games.csv", "--event", "cup", "--rules", "fide"], "Presets: mwt"),
        (["import_games", "games.csv", "--event", "my cup"], "cannot be an event's address"),
    ],
)
def test_a_refusal_names_its_cause(arguments, message, tmp_path, monkeypatch):
    monkeypatch.chdir(saved(tmp_path, game()).parent)
    with pytest.raises(CommandError, match=message):
        run(*arguments)
