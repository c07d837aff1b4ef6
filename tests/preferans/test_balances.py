"""Balances follow the facts, whichever way those were saved."""

import random
from datetime import date
from decimal import Decimal
from fractions import Fraction

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F, ProtectedError

from clubsite.club.access import VISITOR, Viewer
from clubsite.club.models import Change, Player, Season
from clubsite.club.rules.messages import Refusal
from clubsite.club.writing import writing
from preferans.games import record_sheet, replace_sheet
from preferans.models import Balance, Pulya, Seat
from preferans.models.balance import BalanceLedger
from preferans.rules.sheet import Sheet
from tests.preferans.examples import DAY, FOUR, THREE, TWO, each_example, stored_result

pytestmark = pytest.mark.django_db


@each_example
def test_published_results_are_stored(example):
    assert stored_result(example.record()) == example.result


def test_the_exact_result_is_kept_as_a_fraction():
    record_sheet("sochi", ["A", "B", "C"], Sheet.of([0] * 3, [4, 3, 3], [[0] * 3] * 3), DAY)
    stored = Balance.objects.order_by("seat__number").values_list("whists", "exact")
    assert list(stored) == [(-6, "-20/3"), (3, "10/3"), (3, "10/3")]


def by_save(seat):
    seat.mountain = 15
    seat.save()


def by_update(seat):
    Seat.objects.filter(pk=seat.pk).update(mountain=F("mountain") + 3)


def by_related_manager(seat):
    seat.pulya.seats.filter(number=1).update(mountain=15)


def by_bulk_update(seat):
    seat.mountain = 15
    Seat.objects.bulk_update([seat], ["mountain"])


@pytest.mark.parametrize("raise_mountain", [by_save, by_update, by_related_manager, by_bulk_update])
def test_every_way_of_saving_recalculates(raise_mountain):
    pulya = THREE.record()
    raise_mountain(pulya.seats.get(number=1))
    # Three more on the mountain pay each opponent 10.
    assert stored_result(pulya) == [50, 2, -52]


def test_changing_the_convention_recalculates():
    pulya = FOUR.record()
    Pulya.objects.update(convention="rostov")
    # The pools lead their mean by 5, −1, −1 and −3, and a point is now worth 10 less.
    assert stored_result(pulya) == [114, -103, 60, -71]


def test_an_annulled_game_counts_for_nobody_until_restored():
    pulya = TWO.record()
    Pulya.objects.update(annulled=True)
    assert stored_result(pulya) == []
    Pulya.objects.update(annulled=False)
    assert stored_result(pulya) == TWO.result


@pytest.mark.parametrize("number", [1, 3])
def test_a_game_that_lost_a_seat_scores_nothing_and_shows_only_to_staff(number, judge):
    pulya = THREE.record()
    pulya.seats.get(number=number).delete()
    assert stored_result(pulya) == []
    assert not Pulya.visible_to(VISITOR)
    assert list(Pulya.visible_to(Viewer(judge.account))) == [pulya]


def test_moving_a_seat_recalculates_both_games():
    old, new = TWO.record(), TWO.record()
    new.seats.get(number=2).delete()
    old.seats.filter(number=2).update(pulya=new)
    assert (stored_result(old), stored_result(new)) == ([], TWO.result)


def test_deleting_a_game_takes_its_balances_and_frees_its_players():
    pulya = TWO.record()
    with pytest.raises(ProtectedError):
        Player.named("Юг").delete()
    pulya.delete()
    Player.named("Юг").delete()
    assert not Balance.objects.exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"number": 2, "whists_on_2": 0}, "both at seat 2"), ({"whists_on_1": 4}, "on themselves")],
)
def test_an_impossible_seat_undoes_the_write(change, cause):
    pulya = THREE.record()
    version = pulya.stored_version()
    with pytest.raises(Refusal, match=cause):
        pulya.seats.filter(number=1).update(**change)
    assert (pulya.stored_version(), stored_result(pulya)) == (version, THREE.result)


def test_a_player_cannot_take_two_seats():
    player = Player.objects.create(name="Юг")
    with pytest.raises(Refusal, match="at the table twice"):
        record_sheet("sochi", [player, player], TWO.sheet, DAY)
    assert not Pulya.objects.exists()


@pytest.mark.parametrize(("pool", "cause"), [(Fraction(1, 3), "too many digits"), (-1, "Only a mountain")])
def test_a_figure_is_never_stored_as_another(pool, cause):
    with pytest.raises(Refusal, match=cause):
        record_sheet("sochi", ["A", "B"], Sheet.of([pool, 0], TWO.mountain, TWO.whists), DAY)


def test_a_closed_season_keeps_its_games():
    inside, outside = TWO.record(), TWO.record(date(2025, 1, 1))
    Season.objects.create(name="2026", starts_on=date(2026, 1, 1), closed=True)
    for write in (
        TWO.record,
        inside.delete,
        lambda: inside.seats.update(pool=1),
        lambda: Pulya.objects.filter(pk=inside.pk).update(played_on=date(2025, 1, 1)),
        lambda: Pulya.objects.filter(pk=outside.pk).update(played_on=DAY),
    ):
        with pytest.raises(Refusal, match="“2026” is closed"):
            write()
    assert list(Pulya.objects.values_list("played_on", flat=True)) == [DAY, date(2025, 1, 1)]


def test_one_write_is_one_history_entry_without_names():
    pulya = record_sheet("sochi", [Player.objects.create(name="Юг"), "Север"], TWO.sheet, DAY)
    (change,) = Change.of(pulya)
    assert [seat["mountain"] for seat in change.after["seats"]] == ["12", "8"]
    assert not any(name in str(change.after) for name in TWO.names)


def test_recalculate_finds_and_mends_wrong_missing_and_stray_balances():
    wrong, missing, stray = THREE.record(), TWO.record(), TWO.record()
    Pulya.objects.filter(pk=stray.pk).update(annulled=True)
    call_command("recalculate", "--check")

    Balance.objects.filter(seat__pulya=wrong, seat__number=1).update(whists=71)
    Balance.objects.filter(seat__pulya=missing, seat__number=2).delete()
    Balance.objects.create(seat=stray.seats.get(number=1), whists=5, exact="5")
    assert BalanceLedger.rebuild(check_only=True) == [
        f"Pulya {wrong.pk}, seat 1: stored 71 (70), should be 70 (70).",
        f"Pulya {missing.pk}, seat 2: stored —, should be -12 (-12).",
        f"Pulya {stray.pk}, seat 1: stored 5 (5), should be —.",
    ]
    with pytest.raises(CommandError):
        call_command("recalculate", "--check")
    assert stored_result(wrong)[0] == 71

    call_command("recalculate")
    assert [stored_result(pulya) for pulya in (wrong, missing, stray)] == [THREE.result, TWO.result, []]


@pytest.mark.parametrize("seed", range(3))
def test_stored_balances_equal_a_rebuild_after_any_run_of_writes(seed):
    chance = random.Random(seed)

    def edit(pulya):
        example, seats = chance.choice([TWO, THREE, FOUR]), pulya.seats.filter(number=chance.randint(1, 4))
        game = Pulya.objects.filter(pk=pulya.pk)
        chance.choice(
            [
                lambda: replace_sheet(pulya, example.names, example.sheet),
                lambda: seats.update(mountain=Decimal(chance.randint(-99, 999)) / 2),
                lambda: seats.update(pool=F("pool") + 2),
                lambda: game.update(convention=chance.choice(Pulya.ConventionName.values)),
                lambda: game.update(annulled=~F("annulled")),
                seats.delete,
                game.delete,
            ]
        )()

    for _ in range(15):
        chance.choice([TWO, THREE, FOUR]).record()
        with writing():
            for _ in range(chance.randint(1, 3)):
                if games := list(Pulya.objects.all()):
                    edit(chance.choice(games))
        assert BalanceLedger.rebuild(check_only=True) == []
    assert Balance.objects.exists()
