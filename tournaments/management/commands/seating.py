import secrets
from argparse import ArgumentParser
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from clubsite.club.commands import ClubCommand
from tournaments.management.output import Cell, add_format, listing
from tournaments.rules.seating.draw import draw
from tournaments.rules.seating.fairness import as_tables, fairness
from tournaments.rules.seating.request import TABLE_SIZE, Request


class Command(ClubCommand):
    help = "Draw a fair seating."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--players", type=int, required=True, metavar="N")
        parser.add_argument("--tables", type=int, required=True, metavar="T")
        parser.add_argument("--games", type=int, required=True, metavar="G", help="for each player")
        parser.add_argument("--seed", type=int, metavar="S", help="the same seed gives the same seating")
        add_format(parser)

    def run(self, **options: Any) -> None:
        seed = secrets.randbelow(1_000_000) if options["seed"] is None else options["seed"]
        rounds = draw(Request.even(options["players"], options["tables"], options["games"], seed))
        headings = {
            "round": pgettext("command column", "Round"),
            "table": pgettext("command column", "Table"),
        }
        seats = [str(seat) for seat in range(1, TABLE_SIZE + 1)]
        tables = [
            ({"round": number, "table": table}, [player + 1 for player in players])
            for number, groups in enumerate(rounds, 1)
            for table, players in enumerate(groups, 1)
        ]
        rows: list[dict[str, Cell]]
        if options["format"] == "table":
            headings |= {seat: seat for seat in seats}
            rows = [{**place, **dict(zip(seats, players, strict=True))} for place, players in tables]
        else:
            headings |= {"seat": "", "player": ""}
            rows = [
                {**place, "seat": seat, "player": player}
                for place, players in tables
                for seat, player in enumerate(players, 1)
            ]
        self.stdout.write(listing(headings, rows, options["format"]))
        least, most = fairness(options["players"], as_tables(rounds)).meeting_range
        summary = _("Seed: %(seed)s. Meetings of a pair: from %(least)s to %(most)s.")
        self.stderr.write(summary % {"seed": seed, "least": least, "most": most}, style_func=str)
