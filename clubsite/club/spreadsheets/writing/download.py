"""Tables as files to save. Any live page that has `sheets` answers `?download=csv` and `?download=xlsx`."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import patch_cache_control
from django.utils.http import content_disposition_header

from clubsite.club.spreadsheets.writing.as_csv import csv_bytes
from clubsite.club.spreadsheets.writing.as_xlsx import xlsx_bytes
from clubsite.club.spreadsheets.writing.sheet import Sheet

#: The query parameters for the format, and for one of a page's several tables.
DOWNLOAD, SHEET = "download", "sheet"
TYPES = {
    "csv": "text/csv; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "json": "application/json; charset=utf-8",
}
#: Of two bytes each, well within a file system's 255.
NAME_LENGTH = 100


@dataclass(frozen=True)
class Tables:
    sheets: Sequence[Sheet]
    #: What the file's name starts with: an event, a season.
    about: Sequence[object] = ()


def download(request: HttpRequest, tables: Tables) -> HttpResponse:
    numbered = {str(number): sheet for number, sheet in enumerate(tables.sheets, 1)}
    sheet, kind = numbered.get(request.GET.get(SHEET, "1")), request.GET.get(DOWNLOAD)
    if sheet is None or kind not in ("csv", "xlsx"):
        raise Http404
    content = csv_bytes(sheet) if kind == "csv" else xlsx_bytes([sheet])
    return attachment(content, kind, *tables.about, sheet.name)


def attachment(content: bytes, kind: str, *name_parts: object) -> HttpResponse:
    parts = [" ".join(re.sub(r"[^\w.,()№+–-]", " ", str(part)).split()) for part in name_parts if part]
    name = " - ".join(part[: NAME_LENGTH // len(parts)] for part in parts if part).strip(". ") or "table"
    response = HttpResponse(content, content_type=TYPES[kind])
    response["Content-Disposition"] = content_disposition_header(True, f"{name}.{kind}") or ""
    # What a file holds depends on who asks.
    patch_cache_control(response, private=True, no_cache=True)
    return response
