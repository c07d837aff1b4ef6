import json
from copy import deepcopy
from datetime import date
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from django.core.management import CommandError
from hypothesis import given, settings
from hypothesis import strategies as st

from clubsite.club.models import Club
from tests.tournaments.factories import TEN
from tests.tournaments.files.log_samples import mafiaratings, polemica, saved_log, site
from tests.tournaments.files.samples import game, saved
from tests.tournaments.readouts import run, stale_figures
from tournaments.files.logs.reader import read_logs
from tournaments.models import Game
from tournaments.rules.live.course import play

MOSCOW = ZoneInfo("Europe/Moscow")
OTHERS = [f"{name} 2" for name in TEN]


def read(content):
    reading = read_logs(content, "log", MOSCOW)
    assert reading.unreadable == []
    return reading.games[0]


def exits(record):
    return {seat.number: (seat.out_how, seat.out_day) for seat in play(*record.log).seats if not seat.alive}


def with_more(content, key, *more):
    return content | {key: [*content[key], *more]}


def without(content, key, **match):
    return content | {key: [each for each in content[key] if any(each.get(k) != v for k, v in match.items())]}


@pytest.fixture
def load(db, tmp_path):
    def load(*contents, options=()):
        paths = [saved_log(tmp_path, content, f"{number}.txt") for number, content in enumerate(contents)]
        return run("import_games", *paths, "--event", "cup", *options)

    return load


@pytest.mark.parametrize("sample", [mafiaratings, polemica, site])
def test_a_log_becomes_a_protocol_and_a_story(load, sample):
    assert load(sample())[0].startswith("New games: 1. Repeats: 0.")
    stored = Game.objects.get()
    assert (stored.winner, stored.first_killed, stored.best_move) == ("red", 1, "2 8 9")
    assert (stored.date, stored.round, stored.table) == (date(2025, 3, 8), 1, 1)
    assert [seat.fouls for seat in stored.seats.order_by("number")] == [0, 1] + [0] * 8
    state = play(stored.log.switches, stored.log.bodies())
    assert [(each.seat, each.detail, each.day) for each in state.story if each.kind == "out"] == [
        (1, "shot", 1),
        (8, "voted", 2),
        (9, "voted", 3),
        (10, "voted", 3),
    ]
    assert [(check.seat, check.answer) for check in state.checks] == [(2, "not_sheriff"), (8, "black")]
    assert (state.ending, stale_figures()) == ("no_blacks", [])
    assert load(sample())[0].startswith("New games: 0. Repeats: 1.")


def test_bonuses_titles_and_the_judge_come_across(load, client):
    seats = {2: {"bonus": [0.3, "bestPlayer"]}, 3: {"bonus": -0.5}, 4: {"bonus": "worstMove", "warnings": 2}}
    _, err = load(mafiaratings(seats, moderator={"name": "Судья"}))
    stored = Game.objects.get()
    two, three, four = stored.seats.order_by("number")[1:4]
    assert (two.bonus, three.penalty, four.penalty, four.fouls) == (Decimal("0.3"), Decimal("0.5"), 0, 2)
    assert list(map(bool, (two.bonus_reason, four.penalty_reason, three.penalty_reason))) == [
        True,
        True,
        False,
    ]
    assert (stored.judge.name, len(err.splitlines())) == ("Судья", 2)
    assert four.penalty_reason in client.get(stored.get_absolute_url()).text


def test_words_in_any_case_and_whole_numbers_with_a_point_are_understood():
    fouled = {2: {"fouls": [{"stage": {"type": "SPEECH", "day": Decimal("2.0"), "player": 5}}]}}
    assert read(polemica(fouled, result=Decimal("0.0"))).log == read(polemica()).log
    assert read(mafiaratings({3: {"death": {"round": 2, "type": "KICKOUT"}}}, winner="Civ")).seats[2].removed


def test_a_broken_json_file_is_not_taken_for_a_sheet(db, tmp_path):
    (path := tmp_path / "game.json").write_text("<html>Sign in</html>")
    with pytest.raises(CommandError, match="not valid JSON at line 1"):
        run("import_games", path, "--event", "cup")


@pytest.mark.parametrize(("zone", "day"), [("Europe/Moscow", 8), ("Asia/Vladivostok", 9)])
def test_the_date_is_the_clubs_playing_day(load, zone, day):
    Club(pk=1, time_zone=zone).save()
    load(mafiaratings(startTime=1741478400))  # Midnight UTC on 9 March.
    assert Game.objects.get().date == date(2025, 3, day)


def test_unnumbered_games_find_free_rounds_and_tables(load, tmp_path):
    late = mafiaratings(names=TEN[::-1], startTime="2025-03-08T18:00Z")
    beside = mafiaratings(names=OTHERS, startTime="2025-03-08T16:05Z")
    load([late, beside], mafiaratings())
    sheet = saved(tmp_path, game(3, TEN[1:] + TEN[:1], date="2025-03-08"))
    out, _ = load(late, mafiaratings(names=OTHERS[::-1]))
    assert out.startswith("New games: 1. Repeats: 1.")
    run("import_games", saved_log(tmp_path, mafiaratings(names=TEN[2:] + TEN[:2])), sheet, "--event", "cup")
    places = {each.seats.get(number=1).player.name: (each.round, each.table) for each in Game.objects.all()}
    assert places == {
        TEN[0]: (1, 1),
        OTHERS[0]: (1, 2),
        TEN[9]: (2, 1),
        OTHERS[9]: (2, 2),
        TEN[1]: (3, 1),
        TEN[2]: (4, 1),
    }


def test_a_log_keeps_its_own_numbers():
    record = read(polemica(num=3, table=2, phase=1))
    assert (record.round, record.table, record.stage, record.judge) == (3, 2, "phase 1", "Судья")


def test_a_changed_game_is_not_added_again(load):
    load(mafiaratings())
    with pytest.raises(CommandError, match="already stored with other content"):
        load(mafiaratings({2: {"bonus": 0.4}}))


def test_one_bad_log_stops_all_unless_skipped(load):
    games = [mafiaratings(), polemica(result=None)]
    with pytest.raises(CommandError, match="#2: The game has no result"):
        load(games)
    assert not Game.objects.exists()
    assert load(games, options=["--skip-invalid"])[0].startswith("New games: 1. Repeats: 0. Skipped: 1.")


def test_a_log_without_moves_is_a_plain_protocol():
    idle = {seat: {"voting": None, "nominating": None, "shooting": None} for seat in range(1, 11)}
    idle[1] |= {"legacy": 2, "death": True}
    idle[2] |= {"death": "warnings"}
    record = read(mafiaratings(idle, winner="maf"))
    assert (record.log, record.winner, record.first_killed, record.best_move_blacks) == (None, "black", 1, 2)
    assert (record.seats[1].fouls, record.seats[1].removed) == (4, True)
    assert read(polemica(votes=[], shots=[], result=1)).log is None


def test_a_log_without_shots_is_a_protocol_with_a_warning():
    reading = read_logs(mafiaratings({seat: {"shooting": []} for seat in (8, 9, 10)}), "log", MOSCOW)
    assert reading.games[0].log is None
    assert "only the protocol" in str(reading.warnings[0])


@pytest.mark.parametrize("cause", ["warnings", "kickOut", "giveUp"])
def test_a_removal_with_no_time_follows_the_vote_that_the_player_took_part_in(cause):
    record = read(mafiaratings({3: {"death": {"round": 2, "type": cause}}}))
    assert (exits(record)[3], record.seats[2].removed) == (("removed", 3), True)
    assert record.seats[2].fouls == (4 if cause == "warnings" else 0)


def test_a_forfeit_ends_the_game():
    seats = {seat: {"voting": [], "nominating": [], "death": None} for seat in range(2, 11)}
    seats[9] |= {"shooting": [1]}
    seats[10] |= {"shooting": [1]}
    seats[2] |= {"death": {"round": 1, "type": "teamKickOut"}}
    record = read(mafiaratings(seats, winner="maf"))
    assert (exits(record), record.seats[1].forfeit) == ({1: ("shot", 1), 2: ("forfeit", 2)}, True)


def vote(day, num, voter, candidate):
    return {"day": day, "num": num, "voter": voter, "candidate": candidate}


def shot(night, shooter, victim):
    return {"night": night, "shooter": shooter, "victim": victim}


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (
            mafiaratings(winner="maf"),
            "Day 3: The moves end in a win for red, but the log records a win for black",
        ),
        (polemica(result=1), "Day 3: The moves end in a win for red"),
        (mafiaratings(winner=None), "has no result"),
        (mafiaratings({8: {"death": None}}), "Day 2: By the moves player 8 leaves here"),
        (mafiaratings({8: {"death": {"round": 1, "type": "night"}}}), "Night 1: The log says that player 8"),
        (mafiaratings({5: {"death": True}}), "player 5 has left, but no move"),
        (mafiaratings({9: {"shooting": [2, 2]}}), "Night 1: The log says that player 1 has left"),
        (mafiaratings({9: {"shooting": [None, 2]}}), "Night 1: The log says that player 1 has left"),
        (mafiaratings({9: {"death": None}}), "Day 3: The log says that player 10 has left"),
        (mafiaratings({9: {"role": None}}), "A game has 6 civilians"),
        (mafiaratings({2: {"voting": [11]}}), "players[1].voting[0]: “11” is not a whole number"),
        (mafiaratings(startTime="yesterday"), "startTime: “yesterday” is neither"),
        (mafiaratings(names=TEN[:9]), "needs ten players"),
        (site(order=(8, 1, 9, 10)), "another order"),
        (site(firstKilled=108), "player 8 as the first killed"),
        (site(winnerCode=1), "winnerCode: This is recorded twice"),
        (with_more(polemica(), "votes", vote(2, 1, 1, 8)), "Day 2: Player 1 has already left"),
        (with_more(polemica(), "votes", vote(2, 1, 1, 5)), "Day 2: Player 1 votes for 5, who is not in"),
        (with_more(polemica(), "votes", vote(2, 0, 1, 5)), "Day 2: Player 1 nominates, but has no speech"),
        (with_more(polemica(), "votes", vote(2, 2, 2, 8)), "Day 2: The log has a vote that the rules do not"),
        (with_more(polemica(), "votes", vote(4, 0, 2, 3)), "Day 4: The game is already over"),
        (
            with_more(polemica(), "shots", shot(2, 8, 2)),
            "Night 2: Player 8 shoots, but is not a living black",
        ),
        (with_more(polemica(), "shots", shot(3, 9, 2)), "Night 3: The game is already over"),
        (without(polemica(), "votes", day=3, num=2), "Day 3: The rules call for a vote between 9, 10"),
        (without(polemica(), "votes", day=3, num=None), "The moves run out"),
        ({"preset": "mwt"}, "neither a mafiaratings game nor a Polemica one"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_log_is_refused_with_the_reason(content, reason):
    reading = read_logs(content, "log", MOSCOW)
    assert reading.games == []
    assert reason in str(reading.unreadable[0][0])


def places_in(content):
    for key in content if isinstance(content, dict) else range(len(content)):
        yield content, key
        if isinstance(content[key], dict | list):
            yield from places_in(content[key])


SCALARS = [
    None,
    True,
    False,
    -1,
    10**30,
    Decimal("1e999"),
    Decimal("0.5"),
    "",
    "day",
    "warnings",
    "²",
    "\ud800",
]
NESTS = [[], {}, [[]], [None], [True, 3], {"round": 1}, {"type": "kickOut"}, {"type": "speech", "day": 1}]
JUNK = st.sampled_from(SCALARS + NESTS) | st.integers(0, 11)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.sampled_from([mafiaratings, polemica, site]),
    st.lists(st.tuples(st.randoms(use_true_random=True), JUNK), max_size=3),
)
def test_a_damaged_log_gives_a_game_or_a_message(sample, damage):
    content = [sample()]
    for random, junk in damage:
        holder, key = random.choice(list(places_in(content)))
        holder[key] = deepcopy(junk)
    reading = read_logs(content, "log", MOSCOW)
    assert len(reading.games) + len(reading.unreadable) == 1
    assert all(str(problem).encode() for problems in reading.unreadable for problem in problems)
    assert all(play(*record.log).winner == record.winner for record in reading.games if record.log)


def stored_course(path):
    run("import_games", path, "--event", "real")
    stored = Game.objects.get()
    state = play(stored.log.switches, stored.log.bodies())
    assert (state.step, state.winner) == ("over", stored.winner)
    assert state.ending in ("no_blacks", "parity")
    return json.loads(path.read_text(encoding="utf-8")), state


@pytest.mark.parametrize("number", range(1, 12))
def test_real_mafiaratings_logs_replay_to_their_exits_and_winners(db, reference_data, number):
    raw, state = stored_course(reference_data / f"logs/mafiaratings/game-{number:02}.json")
    assert state.winner == {"civ": "red", "maf": "black"}[raw["winner"]]
    for seat, player in zip(state.seats, raw["players"], strict=True):
        expected = (None, None)
        if death := player.get("death"):
            how = {"day": "voted", "night": "shot", "warnings": "removed"}[death["type"]]
            expected = (how, death["round"] + (how != "shot"))
        assert (seat.out_how, seat.out_day) == expected
        assert seat.fouls == len(player.get("warnings", []))


@pytest.mark.parametrize("name", ["api-01", "api-02", "api-03", "api-04", "site-05", "site-06", "site-07"])
def test_real_polemica_logs_replay_to_their_exits_and_winners(db, reference_data, name):
    outer, state = stored_course(reference_data / f"logs/polemica/{name}.json")
    raw = outer.get("data", outer)
    assert state.winner == ["red", "black"][raw["result"]]
    # These files show who is still in by who votes.
    for day in {each["day"] for each in raw["votes"] if each.get("num") == 1}:
        voters = {each["voter"] for each in raw["votes"] if (each["day"], each.get("num")) == (day, 1)}
        assert voters == {seat.number for seat in state.seats if seat.alive or seat.out_day >= day}
    assert [seat.fouls for seat in state.seats] == [len(each.get("fouls", [])) for each in raw["players"]]
    assert [seat.removed for seat in state.seats] == ["disqual" in each for each in raw["players"]]
    if gone := {
        each["quit_index"]: each["tablePosition"]
        for each in outer.get("players", [])
        if each.get("quit_index")
    }:
        assert [each.seat for each in state.story if each.kind == "out"] == [gone[n] for n in sorted(gone)]
