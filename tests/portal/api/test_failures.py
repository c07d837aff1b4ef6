"""Whatever goes wrong, a bot gets the API's one shape of error."""

import pytest
from django.db import OperationalError
from django.test import Client

PLAYERS = "/api/v1/players/"


def error_of(response):
    assert response["Access-Control-Allow-Origin"] == "*"
    assert list(response.json()) == ["error", "message"]
    return response.status_code, response.json()["error"]


@pytest.mark.parametrize("failing", ["clubsite.club.models.Club.load", "clubsite.club.api.people.page_of"])
@pytest.mark.parametrize(
    ("error", "expected", "words"),
    [
        (OperationalError, (503, "service_unavailable"), "База данных недоступна."),
        (ValueError, (500, "internal_server_error"), "На сайте что-то сломалось."),
    ],
)
def test_a_failure_before_the_view_or_in_it(db, monkeypatch, failing, error, expected, words):
    def fail(*_):
        raise error("disk I/O error")

    monkeypatch.setattr(failing, fail)
    response = Client(raise_request_exception=False).get(PLAYERS)
    assert error_of(response) == expected
    assert response.json()["message"].startswith(words)
    assert "disk" not in response.text
    assert (response["Cache-Control"], "Retry-After" in response) == ("no-store", error is OperationalError)


def test_the_page_for_people_fails_as_a_page(db, monkeypatch):
    def fail(*_):
        raise OperationalError

    monkeypatch.setattr("django.views.generic.TemplateView.get", fail)
    assert "<h1>База данных недоступна</h1>" in Client(raise_request_exception=False).get("/api/").text


def test_a_request_too_large(visitor):
    response = visitor.post(PLAYERS, {"q": "x" * 3_000_000})
    assert error_of(response) == (413, "content_too_large")
    assert response.json()["message"] == "The request is larger than 2 MB."


@pytest.mark.parametrize("path", [PLAYERS + "?" + "q=1&" * 1001, "/api/v2/%00"])
def test_a_request_that_cannot_be_read(visitor, path):
    assert error_of(visitor.get(path)) == (400, "bad_request")


def test_a_post_to_the_root_is_not_asked_for_a_token(db):
    assert error_of(Client(enforce_csrf_checks=True).post("/api/v1/")) == (405, "method_not_allowed")
