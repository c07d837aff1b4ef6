"""What a bot gets: figures, pages, filters, errors and ETags."""

import os
import subprocess
import sys

import pytest
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext

from clubsite.club.models import Player
from preferans.models import DealRecord
from tests.preferans.examples import FOUR, THREE
from tests.tournaments.factories import TEN, make_event, make_game
from tournaments.models import Membership, Team

V1 = "/api/v1/"


def get(client, path):
    response = client.get(V1 + path)
    assert response.status_code == 200, response.text
    return response.json()


@pytest.fixture
def game(db):
    event = make_event()
    Membership.objects.create(
        team=Team.objects.create(event=event, name="Птицы"), player=Player.objects.create(name="Барс")
    )
    return make_game(event, seats={2: {"bonus": "0.4"}, 9: {"penalty": "0.3"}})


def test_one_total_is_the_same_in_every_reply(visitor, game):
    first = get(visitor, "events/cup/standings/")["items"][0]
    assert (first["place"], first["player"], first["total"], first["total_exact"]) == (
        1,
        "Барс",
        "1.40",
        "7/5",
    )
    points = get(visitor, f"games/{game.pk}/")["seats"][1]["points"]
    assert [(item["part"], item["amount"]) for item in points["items"]] == [("win", "1"), ("bonus", "0.4")]
    breakdown = get(visitor, "events/cup/standings/барс/")
    assert (breakdown["standing"], breakdown["items"][0]["points"]) == (first, points)
    (team,) = get(visitor, "events/cup/teams/")["items"]
    assert (team["team"], team["total"]) == ("Птицы", "1.40")
    assert get(visitor, f"events/cup/teams/{team['team_id']}/")["standing"] == team
    assert get(visitor, "events/cup/nominations/")["items"][0]["nominees"][0]["player"] == "Барс"
    (rated,) = get(visitor, "rating/?player=Барс")["items"]
    assert (rated["games"], rated["red_wins"], rated["bonus"]) == (1, 1, "0.40")


def test_pages_and_filters(visitor, game):
    page, names = {"next": V1 + "players/?limit=4"}, []
    while page["next"]:
        page = visitor.get(page["next"]).json()
        names += [player["name"] for player in page["items"]]
    assert names == TEN
    make_game(game.stage, ["Лось", *TEN[1:]], winner="black")
    counts = {"": 2, "player=лось": 1, "winner=red": 1, "round=2&event=cup": 1, "since=2030-01-01": 0}
    assert {query: get(visitor, f"games/?{query}")["count"] for query in counts} == counts
    assert get(visitor, "events/cup/standings/?through=main&round=1")["count"] == 10
    assert [get(visitor, f"events/?kind={kind}")["count"] for kind in ("evening", "tournament")] == [0, 1]


def test_a_pulya_with_its_deals_and_the_leaders(visitor):
    pulya = THREE.record()
    assert get(visitor, f"preferans/tables/{pulya.pk}/")["sheet"]["result"] == THREE.result
    assert [row["whists"] for row in get(visitor, "preferans/leaders/")["items"]] == THREE.result
    DealRecord.objects.create(pulya=pulya, facts={"kind": "misere", "declarer": 1, "taken": 0})
    (deal,) = get(visitor, f"preferans/tables/{pulya.pk}/")["deals"]
    assert [(entry["cell"], entry["amount"]) for entry in deal["entries"]] == [("pool.1", "10")]


@pytest.mark.parametrize(
    ("path", "status", "cause"),
    [
        ("players/?limit=201", 400, "limit"),
        ("games/?since=yesterday", 400, "since"),
        ("games/?event=a%00", 400, "NUL"),
        ("events/cup/standings/?round=1", 400, "through"),
        ("events/cup/standings/?through=final", 404, "final"),
        ("events/cap/", 404, "cap"),
        ("rating/?season=1999", 404, "1999"),
        *((f"{kind}/{10**30}/", 404, "id 1000") for kind in ("games", "running", "preferans/tables")),
        ("nothing/", 404, "/api/"),
    ],
)
def test_errors_name_the_cause(visitor, game, path, status, cause):
    response = visitor.get(V1 + path)
    assert (response.status_code, response["Access-Control-Allow-Origin"]) == (status, "*")
    assert cause in response.json()["message"]


@pytest.mark.parametrize(
    ("path", "cause"),
    [
        ("players/?limit=201", "нужно не больше 200"),
        ("players/?limit=0", "нужно не меньше 1"),
        ("players/?offset=a", "нужно целое число"),
        (f"players/?q={'a' * 101}", "длина не должна превышать 100"),
        ("games/?since=yesterday", "нужна дата вида 2025-03-08"),
        ("events/?kind=cup", "допустимые значения — 'tournament', 'evening'"),
        ("preferans/tables/?running=maybe", "нужно true или false"),
    ],
)
def test_a_wrong_parameter_is_explained_in_russian(visitor, path, cause):
    answer = visitor.get(V1 + path, headers={"accept-language": "ru"})
    assert answer.json()["message"].endswith(f": {cause}.")


def test_methods_and_other_origins(visitor):
    assert visitor.post(V1 + "players/").json()["error"] == "method_not_allowed"
    assert visitor.head(V1 + "players/").status_code == 200
    assert visitor.get(V1 + "players?q=a").url == V1 + "players/?q=a"
    preflight = visitor.options(V1 + "players/")
    assert "If-None-Match" in preflight["Access-Control-Allow-Headers"]
    assert "Access-Control-Allow-Credentials" not in preflight


def test_an_unchanged_reply_costs_one_query(visitor, game, django_assert_num_queries):
    path = V1 + "events/cup/standings/"
    known = {"If-None-Match": visitor.get(path, headers={"Accept-Encoding": "gzip"})["ETag"]}
    with django_assert_num_queries(1):
        assert visitor.get(path, headers=known).status_code == 304
    make_game(game.stage)
    assert visitor.get(path, headers=known).status_code == 200


def test_queries_do_not_grow(visitor, game):
    pulya = THREE.record()
    paths = ["players/", "seasons/", "events/", "events/cup/", "games/", f"games/{game.pk}/", "rating/"]
    paths += [f"events/cup/{part}/" for part in ("standings", "standings/барс", "teams", "nominations")]
    paths += ["preferans/tables/", f"preferans/tables/{pulya.pk}/", "preferans/leaders/"]

    def queries(path):
        cache.clear()
        with CaptureQueriesContext(connection) as made:
            get(visitor, path)
        return len(made)

    before = {path: queries(path) for path in paths}
    for number in range(3):
        make_game(game.stage, [f"Гость {number}", *TEN[1:]], judge=Player.named("Юг"))
        make_game(make_event(slug=f"other-{number}"))
        FOUR.record()
        DealRecord.objects.create(pulya=pulya, facts={"kind": "misere", "declarer": number, "taken": 0})
    assert {path: queries(path) for path in paths} == before


def test_commands_do_not_import_ninja(tmp_path):
    code = (
        "import sys, django; django.setup(); from django.core.management import load_command_class as load;"
        "[load('tournaments', name) for name in ('import_games', 'export_games', 'standings', 'rating')];"
        "load('preferans', 'pulya'); sys.exit('ninja' in sys.modules)"
    )
    settings = {"DJANGO_SETTINGS_MODULE": "clubsite.settings", "CLUBSITE_DATA_DIR": str(tmp_path)}
    subprocess.run([sys.executable, "-c", code], env=os.environ | settings, check=True)
