from datetime import UTC, date, datetime

import pytest
from django.http import HttpResponse
from django.utils import timezone

from clubsite.club.commands import shell_language
from clubsite.club.middleware import ClubTimeMiddleware
from clubsite.club.models import Club


@pytest.mark.parametrize(
    ("asked", "heading"),
    [
        ("", "Войти"),
        ("de-DE", "Войти"),
        ("ru,en;q=0.8", "Войти"),
        ("en-GB", "Sign in"),
        ("de,en;q=0.5", "Sign in"),
    ],
)
def test_the_browsers_language_else_russian(db, client, asked, heading):
    assert f"<h1>{heading}</h1>" in client.get("/login/", headers={"accept-language": asked}).text


def test_the_switch_outranks_the_browser_and_returns_to_the_page(visitor):
    response = visitor.post("/language/setlang/", {"language": "ru", "next": "/login/"}, follow=True)
    assert "<h1>Войти</h1>" in response.text


@pytest.mark.parametrize(("shell", "language"), [("en_US.UTF-8", "en"), ("ru_RU.UTF-8", "ru"), ("C", "ru")])
def test_commands_speak_the_shells_language_else_russian(monkeypatch, shell, language):
    monkeypatch.delenv("LANGUAGE")
    monkeypatch.setenv("LC_ALL", shell)
    assert shell_language() == language


@pytest.mark.parametrize(("utc", "day"), [((22, 59), 8), ((23, 0), 9)])
def test_the_playing_day_turns_at_six_in_the_clubs_morning(monkeypatch, utc, day):
    monkeypatch.setattr(timezone, "now", lambda: datetime(2025, 3, 8, *utc, tzinfo=UTC))
    assert Club(time_zone="Asia/Novosibirsk").playing_day() == date(2025, 3, day)


def test_pages_show_the_clubs_time(db, rf):
    Club(pk=1, time_zone="Europe/Berlin").save()
    noons = [datetime(2025, month, 1, 12, tzinfo=UTC) for month in (1, 7)]
    page = ClubTimeMiddleware(lambda _: HttpResponse(f"{timezone.localtime(noon):%H:%M} " for noon in noons))
    assert page(rf.get("/")).text == "13:00 14:00 "
