"""The policy that every page carries, and the words that meet an invited judge."""

import pytest
from django.test import Client

from clubsite.club.invitations import invite

STRICT = {
    "default-src 'self'",
    "img-src 'self' data:",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
    "object-src 'none'",
}


@pytest.mark.parametrize("path", ["/", "/rating/", "/api/", "/admin/login/", "/no/such/page/", "/?a=%00"])
def test_the_content_security_policy_is_strict(visitor, path):
    for _ in ("drawn", "from the cache"):
        assert set(visitor.get(path)["Content-Security-Policy"].split("; ")) == STRICT


def test_a_weak_password_is_explained_and_a_spent_invitation_leads_to_signing_in(judge):
    path, phone = invite(judge.account, None).path, Client()
    phone.get(path)
    refused = phone.post("/welcome/", {"new_password": "123456", "repeated": "123456"}).text
    assert "нужно хотя бы 8 знаков" in refused
    assert "слишком легко угадать" in refused
    phone.post("/welcome/", {"new_password": "десятое место", "repeated": "десятое место"})
    assert 'href="/login/">У меня уже есть пароль' in Client().get(path).text
