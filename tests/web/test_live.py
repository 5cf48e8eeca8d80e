"""An open page keeps up with the box."""

import socket

from playwright.sync_api import expect

from playing import start_and_throw
from visiting import name_seats, url

expect.set_options(timeout=20_000)
NAMES_IN_THE_TITLE = """async () => {
  const { api, watch } = await import("/static/parts.js");
  watch(async () => {
    const status = await api("/api/status");
    if (status) document.title = status.players.map((player) => player.name).join();
  });
}"""


def watching(open_page, box, **options):
    page = open_page(url(box, "/settings"), **options)
    page.evaluate(NAMES_IN_THE_TITLE)
    expect(page).to_have_title("P1,P2")
    return page


def test_a_seventh_live_page_in_one_browser_opens(box, open_page):
    first = open_page(url(box, "/board"))
    for _ in range(6):
        last = first.context.new_page()
        last.goto(url(box, "/board"))
        expect(last.locator("#game")).to_contain_text("Classic")
    start_and_throw(box, 4, 5)
    for page in first, last:
        expect(page.get_by_role("img", name="A die showing 5")).to_be_visible()


def test_a_page_hears_of_a_change(box, open_page):
    page = watching(open_page, box)
    name_seats(box, "Ann")
    expect(page).to_have_title("Ann,P2")


def test_not_answering_goes_when_the_box_is_back(make_box, open_page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = f'[web]\nlisten = "127.0.0.1:{free.getsockname()[1]}"\n'
    with make_box(settings) as box:
        page = watching(open_page, box, expected=["net::ERR"])
    expect(page.locator("#said")).to_have_text("The box is not answering.")
    make_box(settings)
    expect(page.locator("#said")).to_be_empty()
