import pytest
from django.db import OperationalError
from django.test import Client

from clubsite.club.models import Club


def test_a_missing_page(db, client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "<h1>Такой страницы нет</h1>" in response.text


def test_a_forbidden_page(judge):
    assert "Ask an organiser" in judge.get("/club/staff/").text


def test_a_form_without_its_token(db):
    response = Client(enforce_csrf_checks=True).post("/login/")
    assert response.status_code == 403
    assert "<h1>Форма устарела</h1>" in response.text


def test_a_form_too_large(visitor):
    response = visitor.post("/login/", {"username": "x" * 3_000_000})
    assert response.status_code == 413
    assert "The limit is 2 MB" in response.text


@pytest.mark.parametrize(
    ("error", "status", "heading"),
    [(OperationalError, 503, "База данных недоступна"), (ValueError, 500, "На сайте что-то сломалось")],
)
def test_a_failure_gets_the_sites_own_page(db, monkeypatch, error, status, heading):
    def fail():
        raise error("disk I/O error")

    monkeypatch.setattr(Club, "load", fail)
    response = Client(raise_request_exception=False).get("/login/")
    assert response.status_code == status
    assert f"<h1>{heading}</h1>" in response.text
    assert "disk" not in response.text
