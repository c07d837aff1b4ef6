from fractions import Fraction

import pytest
from django.utils import translation

from clubsite.club.rules.names import name_key
from clubsite.club.tables import NameColumn, PointsColumn, SiteTable, searched

ROWS = [{"name": f"Игрок {number}", "total": Fraction(number, 8)} for number in range(60)]


class Totals(SiteTable):
    name = NameColumn("Name")
    total = PointsColumn("Total")


def totals(table):
    return [row.record["total"] * 8 for row in table.page.object_list]


def test_sorting_is_by_value_and_spans_the_pages(rf):
    table = Totals(ROWS).for_request(rf.get("/", {"sort": "-total", "page": "2"}))
    assert totals(table) == [9, 8, 7, 6, 5, 4, 3, 2, 1, 0]


@pytest.mark.parametrize("query", [{"sort": "nothing"}, {"sort": "-"}, {"sort": ","}, {"page": "x"}])
def test_a_mangled_address_shows_the_first_page(rf, query):
    assert totals(Totals(ROWS).for_request(rf.get("/", query))) == list(range(50))


def test_headings_keep_the_search_and_sort_points_downward_first(rf):
    table = Totals(ROWS).for_request(rf.get("/", {"q": "a&b", "sort": "name", "page": "2", "seen": "x"}))
    assert [address for _, address in table.headings()] == ["?q=a%26b&sort=-name", "?q=a%26b&sort=-total"]


def test_a_name_stays_text(rf):
    table = Totals([{"name": "<b>", "total": Fraction(1, 8)}]).for_request(rf.get("/"))
    assert list(table.lines()) == [("", '<td class="name">&lt;b&gt;</td><td class="num">0.13</td>')]


def test_search_ignores_case_and_dots_over_e(db, rf):
    assert searched(rf.get("/", {"q": " ЕЖ"}), ["Ёжик", "Жук", "Серёжа"], name_key) == ["Ёжик", "Серёжа"]


def test_a_number_shown_before_is_written_anew_in_another_language(rf):
    for language, shown in (("en", "0.13"), ("ru", "0,13"), ("en", "0.13")):
        with translation.override(language):
            [(_, cells)] = (
                Totals([{"name": "Аист", "total": Fraction(1, 8)}]).for_request(rf.get("/")).lines()
            )
        assert cells.endswith(f'<td class="num">{shown}</td>')
