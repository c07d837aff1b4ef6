from datetime import date

from clubsite.club import first_start
from clubsite.club.models import Change, Player, Season
from clubsite.club.writing import writing


def test_history_tells_who_changed_what(judge):
    season = Season.objects.create(name="Весна")
    changes = Change.of(season)
    with writing(judge.account):
        Season.objects.update(starts_on=date(2025, 3, 1))
    season.delete()
    first = {"name": "Весна", "closed": False}
    second = first | {"starts_on": "2025-03-01"}
    assert [(change.by, change.before, change.after) for change in changes] == [
        (None, second, None),
        (judge.account, first, second),
        (None, None, first),
    ]


def test_one_write_is_one_entry_and_a_save_that_changes_nothing_is_none(db):
    with writing():
        season = Season.objects.create(name="Весна")
        season.min_games = 5
        season.save()
    season.save()
    assert [(change.before, change.after["min_games"]) for change in Change.of(season)] == [(None, 5)]


def test_history_holds_no_nickname_and_no_secret(db):
    player = Player.objects.create(name="Hedgehog")
    Season.objects.create(name="Весна", gold=player)
    first_start.issue_token()
    assert list(Change.objects.values_list("after", flat=True)) == [
        {"name": "Весна", "closed": False, "gold_id": player.pk}
    ]
