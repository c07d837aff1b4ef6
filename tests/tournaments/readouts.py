"""Short ways to read results, and to run commands."""

import csv
import io

from django.core.management import call_command

from tournaments.recount.ledger import MafiaLedger
from tournaments.results.rating import club_rating
from tournaments.results.standings import Standings


def tallies(event, through=None):
    event.refresh_from_db()
    return {row.holder.name: row.tally for row in Standings(event, through).players()}


def ratings(season=None):
    return {row.player.name: row.figures for row in club_rating(season).rows}


def stale_figures():
    return MafiaLedger.rebuild(check_only=True)


def run(*arguments):
    """A command's stdout and stderr."""
    out, err = io.StringIO(), io.StringIO()
    call_command(*map(str, arguments), stdout=out, stderr=err)
    return out.getvalue(), err.getvalue()


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text)))


def printed(*arguments):
    return csv_rows(run(*arguments, "--format", "csv")[0])
