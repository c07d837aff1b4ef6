"""Filling in the protocol form by taps."""

from tests.tournaments.factories import ROLES, TEN


def name_field(page, seat):
    return page.locator(f"[name=s{seat}-name]")


def names_shown(page):
    return [name_field(page, seat).input_value() for seat in range(1, 11)]


def tap(page, name, value):
    page.locator(f'[name="{name}"][value="{value}"]').check()


def seat_players(page, names=TEN):
    for seat, name in enumerate(names, 1):
        name_field(page, seat).fill(name)
        name_field(page, seat).press("Enter")


def give_result(page, winner="red"):
    for seat, role in enumerate(ROLES, 1):
        if role != "civilian":
            tap(page, f"s{seat}-role", role)
    tap(page, "winner", winner)


def save(page):
    page.locator("#save").click()
    page.wait_for_url("**/games/*/")
