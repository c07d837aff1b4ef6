"""A 20-player event from an empty site to the prizes, led by the card on its page."""

from collections import Counter
from fractions import Fraction

from playwright.sync_api import expect

from clubsite.club.models import Player
from tests.browser.protocol_page import give_result, names_shown, save
from tests.tournaments.factories import TEN
from tournaments.models import Event, Game
from tournaments.seating import drawing

ROSTER = [*TEN, "Лотос", "Мята", "Норд", "Орёл", "Пума", "Ромб", "Сокол", "Туман", "Улей", "Филин"]
REPLACED, SUBSTITUTE = "Волна", "Якорь"


def submit(page):
    with page.expect_navigation():
        page.locator("main form button.primary").first.click()


def take_step(page, address, step):
    page.goto(address)
    with page.expect_navigation():
        page.locator(f"[data-step={step}] .primary").click()


def judge_a_game(page, link, totals, *, with_bonuses=False):
    """Red wins. Each player's bonus is their own, so that no two totals are equal."""
    page.goto(link)
    names = names_shown(page)
    give_result(page)
    for seat, name in enumerate(names, 1):
        credited = REPLACED if name == SUBSTITUTE else name
        totals[credited] += seat <= 7
        if with_bonuses:
            hundredths = ROSTER.index(credited) + 1
            # By key: a preview that arrives meanwhile moves the rows under a tap.
            page.locator(f"[data-seat='{seat}'] summary").press("Enter")
            page.fill(f"[name=s{seat}-bonus]", f"0,{hundredths:02}")
            totals[credited] += Fraction(hundredths, 100)
    save(page)
    return names


def ranked(totals):
    return [name for name, _ in totals.most_common()]


def test_from_an_empty_site_to_the_prizes(live_server, organiser, open_page, monkeypatch):
    monkeypatch.setattr(drawing, "EFFORT", Fraction(1, 200))
    desk = open_page(f"{live_server.url}/events/new/", organiser, locale="en-GB")
    desk.on("dialog", lambda dialog: dialog.accept())
    desk.fill("[name=name]", "Кубок")
    submit(desk)
    event = Event.objects.get()
    home = live_server.url + event.get_absolute_url()
    desk.goto(f"{home}manage/stages/{event.stages.get().pk}/")
    desk.fill("[name=advancing]", "10")
    submit(desk)

    take_step(desk, home, "roster")
    desk.fill("[name=names]", "\n".join(f"{number}. {name}" for number, name in enumerate(ROSTER, 1)))
    submit(desk)
    submit(desk)
    take_step(desk, home, "seating")
    desk.fill("[name=games]", "2")
    submit(desk)
    desk.wait_for_url("**view=fairness")
    take_step(desk, home, "links")
    submit(desk)
    links = [desk.locator(f"#table-{table} [data-copy]").input_value() for table in (1, 2)]

    judges = [(open_page(link), link) for link in links]
    totals = Counter()
    seated = [name for judge in judges for name in judge_a_game(*judge, totals, with_bonuses=True)]
    assert sorted(seated) == sorted(ROSTER)
    after_one_round = ranked(totals)
    other_table = Game.objects.get(table=2).get_absolute_url()
    assert judges[0][0].goto(f"{live_server.url}{other_table}edit/").status == 403

    Player.objects.create(name=SUBSTITUTE)
    desk.goto(f"{home}board/")
    desk.get_by_role("link", name="Substitute for one game").click()
    desk.select_option("[name=replaced]", label=REPLACED)
    desk.fill("[name=nickname]", SUBSTITUTE)
    submit(desk)
    desk.goto(f"{home}manage/hide/")
    submit(desk)
    seated = [name for judge in judges for name in judge_a_game(*judge, totals)]
    assert set(seated) ^ set(ROSTER) == {REPLACED, SUBSTITUTE}
    visitor = open_page(home)
    expect(visitor.locator("#live td.name")).to_have_text(after_one_round)

    take_step(desk, home, "cut")
    submit(desk)
    take_step(desk, home, "seating")
    desk.fill("[name=games]", "1")
    submit(desk)
    desk.wait_for_url("**view=fairness")
    finalists = ranked(totals)[:10]
    assert sorted(judge_a_game(*judges[0], totals)) == sorted(finalists)

    screen = open_page(f"{home}screen/", organiser, viewport={"width": 1280, "height": 720}, is_mobile=False)
    take_step(desk, home, "ceremony")
    desk.fill("[name=places]", "3")
    desk.uncheck("[name=with_nominations]")
    submit(desk)
    screen.clock.install()
    screen.reload()
    for name in reversed(ranked(totals)[:3]):
        screen.keyboard.press("Space")
        expect(screen.locator(".prize").first).to_contain_text(name)
        screen.clock.fast_forward(1000)  # Sooner, the next press would count as a double tap.
    screen.keyboard.press("Space")
    expect(screen.locator(".prize")).to_have_count(0)

    take_step(desk, home, "close")
    visitor.reload()
    expect(visitor.locator("#live td.name")).to_have_text(ranked(totals))
    assert Event.objects.get().closed
