"""Names that look like formulas or markup stay text in every page and file that links lead to."""

import csv
import io
import re
from urllib.parse import parse_qs, urlsplit

import openpyxl
from django.db.models import QuerySet
from django.test.signals import template_rendered

from clubsite.club.models import Player, Season
from tests.crawl import demo_client, is_file, is_page, kind_of, links_of
from tests.demo_club import fill_with_demo
from tournaments.models import Event, Stage, Team

MARKUP = "<b>Ъ"
NUMBER = re.compile(r"-\d+(\.\d+)?")


def everything(client):
    """As `crawl`, but with each view of a page, and each of its downloads."""
    waiting, seen = ["/"], set()
    for address in waiting:
        query = parse_qs(urlsplit(address).query)
        kind = (kind_of(address), *(str(query.get(name)) for name in ("download", "sheet", "view")))
        if kind not in seen:
            seen.add(kind)
            response = client.get(address)
            assert response.status_code < 400, address
            waiting += links_of(address, response)
            yield address, response


def texts_in(response):
    """The text cells of a file, after checking that a spreadsheet would run none of them."""
    if response["Content-Type"].startswith("application/json"):
        return []
    if response["Content-Type"].startswith("text/csv"):
        cells = [cell for row in csv.reader(io.StringIO(response.text)) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and not NUMBER.fullmatch(cell)] == []
        return cells
    book = openpyxl.load_workbook(io.BytesIO(response.content))
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row]
    assert [cell.value for cell in cells if cell.data_type == "f" or cell.hyperlink] == []
    return [cell.value for cell in cells if cell.data_type == "s"]


def test_in_every_page_and_download(db, monkeypatch):
    # The test client would copy the context of every template, which nothing here reads.
    monkeypatch.setattr(template_rendered, "send", lambda **_: None)
    fill_with_demo(season_weeks=4)
    for model in (Player, Team, Season, Stage, Event):
        rows = list(model.objects.exclude(name=""))
        for row in rows:
            row.name = f"{'=+-@'[row.pk % 4]}1+{row.pk}{MARKUP}"
        # Past the locks on finished events and seasons.
        QuerySet(model).bulk_update(rows, ["name"])

    pages, files = set(), set()
    for address, response in everything(demo_client("organiser")):
        if is_page(response):
            assert MARKUP not in response.text, address
            if "&lt;b&gt;Ъ" in response.text:
                pages.add(address)
        elif is_file(response) and any(MARKUP in text for text in texts_in(response)):
            files.add(re.sub(r"/tournaments/[^/]+", "event", urlsplit(address).path))

    assert len(pages) > 30
    assert files >= {
        *("event/", "event/teams/", "event/rounds/", "event/nominations/", "event/seating/"),
        *("event/downloads/workbook/", "event/downloads/games/"),
        *("/rating/", "/players/", "/seasons/", "/statistics/", "/preferans/leaders/", "/preferans/games/"),
    }
