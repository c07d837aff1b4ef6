import pytest
from django.apps import apps
from django.urls import reverse

from clubsite.club.models import Change
from preferans.models import Balance, DealRecord, Pulya
from tests.preferans.examples import THREE, TWO, stored_result

LIST = "/admin/preferans/pulya/"


def as_shown(response, changes=()):
    """What the browser would send back from this admin page."""
    seats = response.context["inline_admin_formsets"][0].formset
    forms = [response.context["adminform"].form, seats.management_form, *seats.forms]
    values = {field.html_name: field.value() for form in forms for field in form}
    sent = {name: value for name, value in values.items() if value is not None and value is not False}
    return sent | dict(changes)


def save(client, url, changes):
    return client.post(url, as_shown(client.get(url), changes))


@pytest.mark.parametrize("model", list(apps.get_app_config("preferans").get_models()))
def test_every_model_is_listed_searched_and_opened(owner, model):
    for example in (THREE, TWO):
        DealRecord.objects.create(pulya=example.record(), facts={"kind": "misere", "declarer": 0, "taken": 0})
    url = reverse(f"admin:preferans_{model._meta.model_name}_changelist")
    (found,) = owner.get(url, {"q": "ВОСТОК"}).context["cl"].result_list
    assert owner.get(f"{url}{found.pk}/change/").status_code == 200


def test_adding_a_game(owner):
    first = {"number": 1, "guest_name": "A", "mountain": "12", "whists_on_2": "60,0"}
    second = {"number": 2, "guest_name": "B", "mountain": "8", "whists_on_1": "28"}
    seats = {
        f"seats-{i}-{name}": value for i, seat in enumerate([first, second]) for name, value in seat.items()
    }
    save(owner, f"{LIST}add/", {"played_on": "2026-03-14", **seats})
    pulya = Pulya.objects.get()
    assert stored_result(pulya) == TWO.result
    assert Change.of(pulya).get().by == owner.account


def test_editing_recalculates_and_two_players_may_swap(owner):
    pulya = THREE.record()
    south, west, _ = (seat.player_id for seat in pulya.seats.all())
    changes = {"seats-0-mountain": "15", "seats-0-player": west, "seats-1-player": south}
    save(owner, f"{LIST}{pulya.pk}/change/", changes)
    assert [(seat.name, seat.balance.whists) for seat in pulya.seats.all()] == [
        ("Запад", 50),
        ("Юг", 2),
        ("Восток", -52),
    ]


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"seats-1-number": 1}, "both at seat 1"),
        ({"seats-1-number": 9}, "less than or equal to 4"),
        ({"seats-0-whists_on_1": 4}, "on themselves"),
        ({"seats-0-whists_on_4": 4}, "no whists on an empty seat"),
        ({"seats-1-DELETE": "on"}, "2 to 4 seats"),
        ({"seats-0-pool": "-1"}, "greater than or equal to 0"),
        ({"seats-0-guest_name": "A"}, "not both"),
        ({"options": '{"aid": 3}'}, "options.aid: Write true or false"),
    ],
)
def test_the_admin_refuses_what_the_site_does(owner, changes, cause):
    pulya = THREE.record()
    version = pulya.stored_version()
    assert cause in save(owner, f"{LIST}{pulya.pk}/change/", changes).text
    assert pulya.stored_version() == version


@pytest.mark.parametrize("through_the_site", [False, True])
def test_a_stale_page_gets_a_conflict_and_may_then_be_saved(owner, through_the_site):
    pulya = THREE.record()
    url = f"{LIST}{pulya.pk}/change/"
    stale = as_shown(owner.get(url), {"seats-0-whists_on_2": "25"})
    if through_the_site:
        typed = THREE.typed(mountain_1=15, played_on="2026-03-14", token="t", version=pulya.stored_version())
        owner.post(f"{pulya.get_absolute_url()}edit/", typed)
    else:
        pulya.seats.filter(number=1).update(mountain=15)

    conflict = owner.post(url, stale)
    assert "Somebody saved this pulya" in conflict.text
    assert stored_result(pulya) == [50, 2, -52]
    owner.post(url, as_shown(conflict))
    assert stored_result(pulya) == [71, -9, -62]


def test_deleting_games_takes_their_balances(owner):
    one, other = THREE.record(), TWO.record()
    owner.post(f"{LIST}{one.pk}/delete/", {"post": "yes"})
    assert Balance.objects.count() == 2
    owner.post(LIST, {"action": "delete_selected", "_selected_action": [other.pk], "post": "yes"})
    assert not Balance.objects.exists()


def test_a_balance_cannot_be_edited(owner):
    pulya = TWO.record()
    url = f"/admin/preferans/balance/{pulya.seats.first().pk}"
    assert owner.post(f"{url}/change/", {"whists": 1}).status_code == 403
    assert owner.post(f"{url}/delete/", {"post": "yes"}).status_code == 403
    assert stored_result(pulya) == TWO.result
