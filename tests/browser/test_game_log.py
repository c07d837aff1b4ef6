"""`log.js` alone, on a page of the site, against the real server."""

from tests.tournaments.factories import make_event
from tests.tournaments.live.table import DEAL, NEXT, foul, start

OPEN = """async (setup) => {
  window.log = (await import("/static/js/console/log.js")).openLog(setup, () => {});
}"""


def test_moves_outlive_a_cut_a_stale_token_and_another_device(live_server, open_page, judge):
    log = start(judge, make_event())

    def resume(page):
        page.reload()
        # The token is the test client's, and so is stale in the browser.
        page.evaluate(OPEN, judge.get(f"/games/{log.game_id}/console/").context["setup"])
        return page

    def make(page, *moves):
        page.evaluate("moves => moves.forEach(log.add)", list(moves))

    def reaches(page, status):
        page.wait_for_function("status => log.status === status", arg=status)

    phone = resume(open_page(f"{live_server.url}/players/", signed_in_as=judge))
    make(phone, DEAL, NEXT)
    reaches(phone, "saved")
    phone.route("**/moves/", lambda route: route.abort())
    make(phone, foul(3))
    reaches(phone, "offline")
    assert resume(phone).evaluate("[log.moves.length, log.unsaved]") == [3, 1]

    laptop = resume(open_page(f"{live_server.url}/players/", signed_in_as=judge))
    make(laptop, foul(8))
    reaches(laptop, "saved")
    phone.unroute("**/moves/")
    phone.evaluate("dispatchEvent(new Event('online'))")
    reaches(phone, "taken_over")
    assert "фол: 3" in phone.evaluate("log.problem")

    phone.evaluate("log.takeOver()")
    reaches(phone, "refused")
    assert "фол: 3" in resume(phone).evaluate("log.problem")
    make(phone, foul(3))
    phone.evaluate("log.flushed()")
    assert log.bodies() == [DEAL, NEXT, foul(8), foul(3)]
