from playwright.sync_api import expect

from clubsite.club.models import Player
from preferans.models import Pulya
from tests.browser.conftest import POLL_MS
from tests.preferans.examples import FOUR, stored_result


def test_a_sheet_goes_from_the_calculator_to_the_club_s_list(live_server, judge, open_page):
    Player.objects.create(name="Ёжик")
    watcher = open_page(f"{live_server.url}/preferans/games/", with_clock=True)
    page = open_page(f"{live_server.url}/preferans/calculator/", signed_in_as=judge)
    expect(page.locator("[name=name_4]")).to_be_hidden()
    page.get_by_role("radio", name="Ленинград").check()
    page.get_by_role("radio", name="4", exact=True).check()
    for name, typed in FOUR.typed().items():
        if name not in {"convention", "players"}:
            page.fill(f"[name={name}]", str(typed))
    results = page.locator(".pulya-total .main")
    expect(results).to_have_text(["+164", "−113", "+50", "−101"])
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    # A mountain of −12 for 12 costs each opponent 60; rounding then takes one more from the first of them.
    flip = page.get_by_role("button", name="Сменить знак").first
    flip.tap()
    expect(results).to_have_text(["+344", "−174", "−9", "−161"])

    # With the network down the old figures are marked as such, and the typed ones still reach the form.
    page.context.set_offline(True)
    flip.tap()
    expect(page.locator("#offline")).to_be_visible()
    expect(page.locator("#outcome.stale")).to_be_visible()
    page.context.set_offline(False)
    page.get_by_role("link", name="Сохранить в пули клуба").tap()

    expect(page.locator("#preview .pulya-total .main")).to_have_text(["+164", "−113", "+50", "−101"])
    page.fill("[name=name_1]", "ежи")
    page.get_by_role("option", name="Ёжик").tap()
    expect(page.locator("[name=name_2]")).to_be_focused()
    expect(page.locator("#preview .pulya-total td.name").first).to_have_text("Ёжик")
    page.get_by_role("button", name="Сохранить").tap()
    expect(page.get_by_text("Пуля сохранена.")).to_be_visible()
    assert stored_result(Pulya.objects.get()) == FOUR.result
    watcher.clock.fast_forward(POLL_MS)
    expect(watcher.locator("#live")).to_contain_text("Ёжик +164")
