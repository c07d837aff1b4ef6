"""The server is killed with a write under way."""

from http.client import HTTPException

from tests.faults.clubs import NEW_GAME, kill_at_commit, protocol
from tests.tournaments.files.samples import as_csv, game

CUT_OFF = (HTTPException, ConnectionError)


def test_a_save_killed_before_or_after_its_commit_is_stored_once_when_sent_again(club, judges):
    judge, acknowledged, cut_off = judges[1], protocol(), protocol(winner="black")
    with club.serving() as site:
        assert judge.post(site, NEW_GAME, acknowledged).status == 302
        error = kill_at_commit(site, "before", lambda: judge.post(site, NEW_GAME, cut_off))
        assert isinstance(error, CUT_OFF)
    club.assert_holds([acknowledged])

    with club.serving() as site:
        error = kill_at_commit(site, "after", lambda: judge.post(site, NEW_GAME, cut_off))
        assert isinstance(error, CUT_OFF)
    with club.serving() as site:
        assert club.count("tournaments_game") == 2
        assert judge.post(site, NEW_GAME, cut_off).status == 302
    club.assert_holds([acknowledged, cut_off])


def test_a_killed_import_leaves_nothing_and_can_be_run_again(club, judges):
    organiser = judges[0]
    cells = as_csv([row for number in range(1, 31) for row in game(number)], delimiter="\t")
    with club.serving() as site:
        run = organiser.post(site, "/club/imports/", {"pasted": cells, "preset": "mwt"}).url + "run/"
        assert isinstance(kill_at_commit(site, "before", lambda: organiser.post(site, run, {})), CUT_OFF)
    with club.serving() as site:
        tables = ["tournaments_game", "tournaments_seat", "tournaments_import", "club_player"]
        assert [club.count(table) for table in [*tables, "tournaments_event"]] == [0, 0, 0, 0, 1]
        assert 'value="100"' in organiser.post(site, run, {}).text
    club.assert_holds([], imported=30)
