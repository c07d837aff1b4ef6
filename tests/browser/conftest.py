"""Chromium at phone size. A script error, a CSP violation or a request to another host fails the test."""

import os
import shutil
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import sync_playwright

QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CLUBSITE_CHROMIUM") or shutil.which("chromium")
    if not chromium:
        reason = "no chromium on PATH, and CLUBSITE_CHROMIUM is not set"
        pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright keeps an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture
def open_page(browser):
    """`open_page(url, signed_in_as=judge)` opens a window with its own cookies."""
    contexts, faults = [], []

    def note_console(message):
        # Refused forms and cut networks are what some tests are about.
        if message.type == "error" and "Content Security Policy" in message.text:
            faults.append(message.text)

    def note_request(request):
        if urlsplit(request.url).hostname not in {"localhost", "127.0.0.1", None}:
            faults.append(f"a request to {request.url}")

    def open_(url, signed_in_as=None, **options):
        context = browser.new_context(**(PHONE | {"locale": "ru-RU"} | options))
        contexts.append(context)
        context.set_default_timeout(15_000)
        if signed_in_as:
            session = signed_in_as.cookies["sessionid"].value
            origin = urlsplit(url)._replace(path="/", query="").geturl()
            context.add_cookies([{"name": "sessionid", "value": session, "url": origin}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", note_console)
        page.on("request", note_request)
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert faults == []
