"""Every route against every role and method."""

import re
from contextlib import contextmanager
from pprint import pformat

import pytest
from django.db import connection, transaction
from django.test import Client
from django.test.signals import template_rendered
from django.urls import get_resolver

from clubsite.club.models import Account, Link, Player, Season
from preferans.table.playing import add_deal, open_table
from tests.access.promises import ANYONE, PROMISES, PUBLIC_PAGES
from tests.conftest import client_for
from tests.tournaments.factories import DAY, TEN, make_event
from tests.tournaments.floor.hall import phone_at, phone_with, play, seat_twenty
from tests.tournaments.hiding.test_every_route import PARAMETER, routes
from tournaments.models import GameLog, Team

ROLES = [*sorted(ANYONE - {"owner"}), "owner"]
RARE_METHODS = ["HEAD", "OPTIONS", "PUT", "PATCH", "DELETE"]
#: Enough for the views that check what is posted before they check who posts it.
POSTED = {"link": "write", "name": "Новичок", "reason": "A reason"}
WRITE = re.compile(r'\s*(?:INSERT (?:OR \w+ )?INTO|UPDATE|DELETE FROM) "(?!django_session)(\w+)')


def all_routes():
    found = routes(get_resolver().url_patterns)
    return sorted({PARAMETER.sub(lambda part: f"<{part[1] or part[2]}>", route) for route in found})


def site_routes():
    return [route for route in all_routes() if not re.match("admin/.", route)]


class World:
    def __init__(self):
        season = Season.objects.create(name="2025", starts_on=DAY.replace(month=1))
        self.cup, evening = make_event(), make_event("club", slug="evening")
        stage = self.cup.stages.get()
        seat_twenty(stage)
        game, player = play(self.cup, 1, 1), Player.named(TEN[0])
        GameLog.objects.create(game=game)
        self.pulya = open_table("sochi", [player, "Гость", "Гостья"], DAY, target=20)
        deal = add_deal(self.pulya, {"kind": "misere", "declarer": 0, "taken": 0})
        team = Team.objects.create(event=self.cup, name="Птицы")
        self.evening = evening.slug
        #: By the parameter's name, alone or after the part of the path before it.
        self.values = {
            **dict.fromkeys(["stages/pk", "seating/pk", "before"], stage.pk),
            **dict.fromkeys(["players/slug", "player"], player.slug),
            **dict.fromkeys(["games/pk", "running/pk"], game.pk),
            **dict.fromkeys(["key", "tables/pk"], self.pulya.pk),
            **dict.fromkeys(["team", "teams/pk"], team.pk),
            "slug": self.cup.slug,
            "events/pk": self.cup.pk,
            "players/pk": player.pk,
            "seasons/pk": season.pk,
            "staff/pk": Account.objects.create_user("colleague").pk,
            "deal_key": deal.pk,
        }

    def address(self, route, **values):
        def value(found):
            known = self.values | values
            return (found[1] or "") + str(known.get(f"{found[1]}{found[2]}", known.get(found[2], 1)))

        if "/here/" in route:
            values["slug"] = self.evening
        return "/" + re.sub(r"([\w-]+/)?<(\w+)>", value, route)

    def client(self, role):
        if role == "pulya link":
            return phone_with(Link.current(self.pulya.write_scope))
        if role == "judge's link":
            return phone_at(self.cup, 1)
        account = {"role": "organiser"} if role in ("organiser", "owner") else {}
        is_owner = role == "owner"
        return client_for(
            None if role == "visitor" else role, **account, is_staff=is_owner, is_superuser=is_owner
        )


@pytest.fixture
def world(db, monkeypatch):
    # The test client would copy the context of every template, which nothing here reads.
    monkeypatch.setattr(template_rendered, "send", lambda **_: None)
    return World()


@contextmanager
def undone(client):
    """Gives the tables in which rows changed, and then puts the database and the cookies back."""
    changed, cookies = set(), client.cookies.output(attrs=[], header="", sep=";")

    def watch(execute, sql, params, many, context):
        result = execute(sql, params, many, context)
        if (write := WRITE.match(sql)) and (context["cursor"].rowcount or "INSERT" in write[0]):
            changed.add(write[1])
        return result

    with transaction.atomic(), connection.execute_wrapper(watch):
        yield changed
        transaction.set_rollback(True)
    client.cookies.clear()
    client.cookies.load(cookies)


def ask(client, method, address):
    with undone(client) as changed:
        answer = client.post(address, POSTED) if method == "POST" else client.generic(method, address)
        answer.getvalue()
    to_sign_in = re.match(r"(/admin)?/login/\?next=", answer.get("Location", ""))
    return "refused" if answer.status_code == 403 or to_sign_in else answer.status_code, changed


def methods_of(role, route, number):
    """To save time, the roles share out the rare methods, and only an organiser posts to public pages."""
    if route in PUBLIC_PAGES:
        return ["GET", "POST"] if role == "organiser" else ["GET"]
    return ["GET", "POST", RARE_METHODS[(number + ROLES.index(role)) % len(RARE_METHODS)]]


def test_every_route_has_its_promise():
    assert site_routes() == sorted(PROMISES), "Say in promises.py who may use a new route"


@pytest.mark.parametrize("role", ROLES)
def test_a_role_gets_what_it_is_promised_and_no_more(world, role):
    client, broken = world.client(role), []
    for number, (route, (readers, writers)) in enumerate(PROMISES.items()):
        if role == "owner" and "organiser" in readers:
            continue
        for method in methods_of(role, route, number):
            allowed = role in (writers if method == "POST" else readers)
            answer, changed = ask(client, method, world.address(route))
            may_change = allowed and method == "POST" and route not in PUBLIC_PAGES
            if (answer != 405 and allowed == (answer == "refused")) or (changed and not may_change):
                broken.append((method, route, answer, changed))
    assert not broken, pformat(broken, width=150)


def test_the_walk_notices_a_change(world):
    assert ask(world.client("organiser"), "POST", "/club/players/new/")[1] >= {"club_player"}


def test_all_of_the_admin_is_shut_to_an_organiser(world):
    client = world.client("organiser")
    for route in sorted(set(all_routes()) - set(site_routes()) - {"admin/login/", "admin/logout/"}):
        address = world.address(route, app_label="club")
        assert ask(client, "GET", address) == ("refused", set()), route


def test_every_post_needs_its_token(world):
    client = Client(enforce_csrf_checks=True)
    client.cookies = world.client("owner").cookies
    for route in all_routes():
        answer, changed = ask(client, "POST", world.address(route, app_label="club"))
        # The API only reads.
        assert (answer, changed) == (
            405 if route.startswith("api/") and answer == 405 else "refused",
            set(),
        ), route


def test_a_huge_number_in_an_address_is_not_found(world):
    client = world.client("organiser")
    huge = dict.fromkeys([name for name, value in world.values.items() if isinstance(value, int)], 2**63)
    for route in site_routes():
        if (address := world.address(route, **huge)) != world.address(route):
            assert client.get(address).status_code == 404, route
