"""Finds the site's pages as a reader does, by their links, so that a new page is checked unasked."""

import re
from collections import deque
from html import unescape
from urllib.parse import urljoin, urlsplit

from django.urls import Resolver404, resolve

from clubsite.club.models import Account
from tests.conftest import client_for

LINK = re.compile(r'<a\b[^>]*?\shref="([^"]*)"')
#: Each role may do all that the one before it may.
ROLES = ("visitor", "judge", "organiser")


def demo_client(role):
    client = client_for()
    if role != "visitor":
        client.force_login(Account.objects.get(username=role))
    return client


def kind_of(address):
    """What pages of one kind share. Events differ in their tabs, so each front page is a kind of its own."""
    path = urlsplit(address).path
    try:
        match = resolve(path)
    except Resolver404:
        return path
    if match.route == "tournaments/<str:slug>/":
        return re.sub(r"\d+", "0", path)
    return match.route + match.kwargs.get("kind", "")


def links_of(address, response):
    found = [response["Location"]] if response.has_header("Location") else []
    if is_page(response):
        found += map(unescape, LINK.findall(response.text))
    parts = (urlsplit(urljoin(address, link)) for link in found)
    # Django's admin is Django's to test.
    own = (part for part in parts if not (part.scheme or part.netloc or part.path.startswith("/admin/")))
    return [part._replace(fragment="").geturl() for part in own]


def is_file(response):
    return response.get("Content-Disposition", "").startswith("attachment")


def is_page(response):
    return response.status_code == 200 and response["Content-Type"].startswith("text/html")


def crawl(client):
    """One address for each kind of page that links lead to. A link that leads to an error fails."""
    waiting, seen, pages = deque([("/", None)]), set(), {}
    while waiting:
        address, source = waiting.popleft()
        if (kind := kind_of(address)) in seen:
            continue
        seen.add(kind)
        response = client.get(address)
        assert response.status_code < 400, f"{source} links to {address}: {response.status_code}"
        if is_page(response):
            pages[kind] = address
        waiting += [(link, address) for link in links_of(address, response)]
    return pages
