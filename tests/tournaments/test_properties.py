"""Seeded runs: the order of entry never matters, and stored figures always equal a rebuild."""

from datetime import timedelta
from decimal import Decimal
from random import Random

import pytest

from clubsite.club.models import Player, Season
from clubsite.club.writing import writing
from tests.tournaments.factories import DAY, ROLES, TEN, make_event, make_game
from tests.tournaments.readouts import ratings, stale_figures
from tournaments.models import Event, Game, Membership, RosterPlace, Seat, Stage, Substitution, Team
from tournaments.results.seats import score_game, score_holder
from tournaments.results.standings import Standings
from tournaments.rules.presets import PRESETS

pytestmark = pytest.mark.django_db
NAMES = [*TEN, "Лис", "Мак", "Нерпа"]
WINNERS = ["red", "black", "black", "draw"]


def any_day(random):
    return random.choice([None, *(DAY + timedelta(days) for days in range(4))])


def any_game(random):
    killed = random.choice([None, *range(1, 11)])
    return {
        "names": random.sample([*NAMES, None], 10),
        "roles": random.sample(ROLES, 10),
        "winner": random.choice(WINNERS),
        "date": any_day(random),
        "first_killed": killed,
        "best_move": " ".join(map(str, random.sample(range(1, 11), 3))) if killed else "",
        "best_move_void": random.random() < 0.1,
        "seats": {
            random.randint(1, 10): {"bonus": random.choice([".2", ".25", ".5"])},
            random.randint(1, 10): {"penalty": ".3", "removed": random.random() < 0.5},
        },
    }


def two_stage_event(preset, slug):
    event = make_event(preset, slug)
    Stage.objects.create(event=event, name="final", weight=Decimal("1.3"))
    return event


@pytest.mark.parametrize("preset", PRESETS)
def test_the_order_of_entry_never_matters(preset):
    random = Random(preset)
    games = [(int(number > 8), any_game(random) | {"round": number}) for number in range(1, 14)]
    results = []
    for _ in range(3):
        event = two_stage_event(preset, "cup")
        stages = list(event.stages.all())
        for stage, fields in games:
            make_game(stages[stage], **fields)
        standings = Standings(event)
        nominations = [
            [(n.place, n.player.name, n.value) for n in rows] for rows in standings.nominations().values()
        ]
        table = [(row.place, row.holder.name, row.tally) for row in standings.players()]
        results.append((table, nominations, list(ratings().items())))
        event.delete()
        Player.objects.all().delete()
        random.shuffle(games)
    assert len(results[0][0]) == len(NAMES)
    assert results[0] == results[1] == results[2]


class Editor:
    """Each public method is one way in which facts change."""

    def __init__(self, random):
        self.random = random

    def _one(self, model, **filters):
        rows = list(model.objects.filter(**filters).order_by("pk"))
        return self.random.choice(rows) if rows else None

    def _some(self, model):
        keys = list(model.objects.order_by("pk").values_list("pk", flat=True))
        return model.objects.filter(pk__in=self.random.sample(keys, min(2, len(keys)))).order_by("pk")

    def add_game(self):
        make_game(self._one(Stage), **any_game(self.random))

    def save_game(self):
        game = self._one(Game)
        game.winner, game.date, game.stage = (
            self.random.choice(WINNERS),
            any_day(self.random),
            self._one(Stage),
        )
        game.save()

    def save_a_stale_copy(self):
        stale = self._one(Game)
        Game.objects.filter(pk=stale.pk).update(stage=self._one(Stage), rated=not stale.rated, date=None)
        stale.save()

    def update_games(self):
        values = [
            {"status": self.random.choice(["draft", "annulled", "finished", "finished"])},
            {"rated": self.random.random() < 0.7},
            {"named_season": self._one(Season)},
            {"first_killed": self.random.randint(1, 10), "best_move": "1 2 3"},
            {"round": self.random.randint(1, 5)},
        ]
        self._some(Game).update(**self.random.choice(values))

    def delete_game(self):
        self._one(Game).delete()

    def replace_player(self):
        seat = self._one(Seat)
        seat.player = self._one(Player)
        seat.save()

    def swap_roles(self):
        one, other = self.random.sample(list(self._one(Game).seats.all()), 2)
        one.role, other.role = other.role, one.role
        Seat.objects.bulk_update([one, other], ["role"])

    def update_seats(self):
        self._some(Seat).update(bonus=Decimal(self.random.randint(0, 7)) / 10)

    def take_a_seat_out_and_back(self):
        seat = self._one(Seat)
        seat.delete()
        yield
        Seat.objects.bulk_create([seat])

    def move_games_in_bulk(self):
        games = list(self._some(Game))
        for game in games:
            game.stage = self._one(Stage)
        Game.objects.bulk_update(games, ["stage"])

    def change_stage(self):
        self._some(Stage).update(weight=self.random.randint(1, 3), position=self.random.randint(0, 2))

    def add_and_delete_stage(self):
        stage = Stage.objects.create(event=self._one(Event), name="extra")
        self._some(Game).update(stage=stage)
        yield
        stage.delete()

    def change_event(self):
        event = self._one(Event)
        switch = self.random.choice(["ci_restarts", "ci_per_team", "ci_needs_black"])
        event.settings[switch] = not event.settings[switch]
        event.counts_in_rating = self.random.random() < 0.7
        event.save()

    def move_season(self):
        Season.objects.filter(name="dated").update(starts_on=any_day(self.random))

    def add_and_delete_season(self):
        season = Season.objects.create(name="brief", starts_on=DAY, ends_on=DAY)
        yield
        season.delete()

    def declare_and_drop_roster(self):
        stage = self._one(Stage)
        RosterPlace.objects.bulk_create(
            RosterPlace(stage=stage, player=player) for player in self._some(Player)
        )
        yield
        self.add_game()
        yield
        stage.roster.all().delete()

    def form_and_disband_team(self):
        team = Team.objects.create(event=self._one(Event), name="team")
        Membership.objects.bulk_create(Membership(team=team, player=player) for player in self._some(Player))
        Seat.objects.filter(game__stage__event=team.event, number=1).update(team=team)
        yield
        self.add_game()
        yield
        team.delete()

    def substitute(self):
        replaced, substitute = self._some(Player)
        change = Substitution.objects.create(
            stage=self._one(Stage),
            replaced=replaced,
            substitute=substitute,
            first_round=2,
            counts_for_replaced=self.random.random() < 0.5,
        )
        yield
        self.save_game()
        yield
        change.delete()

    def several_in_one_write(self):
        with writing():
            self.save_game()
            self.add_game()
            self.move_season()
            self.change_event()
            self.delete_game()


@pytest.mark.parametrize("preset", PRESETS)
def test_stored_figures_equal_a_rebuild_after_any_run_of_changes(preset):
    random = Random(preset)
    editor = Editor(random)
    events = [two_stage_event(preset, "cup"), make_event("fsm-2024", "other")]
    Season.objects.bulk_create([Season(name="dated", starts_on=DAY + timedelta(1)), Season(name="named")])
    with writing():
        for _ in range(18):
            editor.add_game()
    changes = [name for name in vars(Editor) if not name.startswith("_")] * 2
    random.shuffle(changes)
    for change in changes:
        for _ in getattr(editor, change)() or ():
            assert stale_figures() == [], change
        assert stale_figures() == [], change

    for event in events:
        event.refresh_from_db()
        assert_pages_explain_the_stored_totals(event)


def assert_pages_explain_the_stored_totals(event):
    by_seat = {}
    for row in Standings(event).players():
        seats = score_holder(event, row.holder)
        assert sum(scored.score.total for scored in seats) == row.tally.total
        by_seat |= {scored.seat.pk: scored.score for scored in seats}
    for game in Game.objects.filter(stage__event=event, counted=True):
        for scored in score_game(game, list(game.seats.all())).values():
            assert scored.seat.guest or scored.score == by_seat[scored.seat.pk]
