"""Backups of a site that keeps running."""

import sys
import time

import pytest

from clubsite.portal.backups.archive import checked
from tests.faults.clubs import NEW_GAME, POSTGRES, Phone, protocol
from tests.server import serving

IMPATIENT = """
from clubsite.cli import main
from clubsite.portal.backups import copies
copies.FIRST_LOOK_SECONDS, copies.LOOK_SECONDS = 0, 0.1
main()
"""


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.skipif(bool(POSTGRES), reason="a timer makes PostgreSQL's copies")
def test_a_failed_daily_copy_is_logged_and_made_later(club):
    folder = club.folder / "data" / "backups"
    folder.write_text("A file stands in the folder's way.")
    with serving(club.folder, program=(sys.executable, "-c", IMPATIENT)) as site:
        wait_until(lambda: "The daily backup failed" in site.errors)
        folder.unlink()
        wait_until(lambda: list(folder.glob("daily-*.zip")))
    (copy,) = folder.iterdir()
    with checked(copy) as archive:
        assert archive.manifest.tables["club.account"].rows == 10


def test_a_running_site_shows_the_restored_club_at_once(club, judges):
    judge, kept, file = judges[1], protocol(), club.folder / "club.zip"
    with club.serving() as site:
        assert judge.post(site, NEW_GAME, kept).status == 302
        club.run("backup", file)
        assert judge.post(site, NEW_GAME, protocol(s1_name="Опоздавший")).status == 302
        assert "Опоздавший" in Phone().get(site, "/tournaments/cup/").text
        club.run("restore", file, "--replace")
        standings = Phone().get(site, "/tournaments/cup/").text
        assert ("Аист" in standings, "Опоздавший" in standings) == (True, False)
        assert judge.get(site, "/club/").url.startswith("/login/")
    club.assert_holds([kept])
