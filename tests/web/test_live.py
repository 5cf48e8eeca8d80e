"""An open page keeps up with the box."""

import socket

from playwright.sync_api import expect

from playing import lift_all, play, score, start_and_throw, throw
from shutbox_firmware.web.changes import Changes
from visiting import sit_down, url

expect.set_options(timeout=20_000)
NAMES_IN_THE_TITLE = """async () => {
  const { api, watch } = await import("/static/parts.js");
  watch(async () => {
    const status = await api("/api/status");
    if (status) document.title = status.players.map((player) => player.name).join();
  });
}"""
LIST_THE_MATCHES = """async () => {
  const { h, watch } = await import("/static/parts.js");
  const { listMatches } = await import("/static/matches.js");
  document.getElementById("open").hidden = false;
  watch(() => listMatches((match, heading) => h("details", {}, h("summary", {}, heading))));
}"""
SET_HIDDEN = """(value) => {
  Object.defineProperty(document, "hidden", { value, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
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
    sit_down(box, "Ann")
    expect(page).to_have_title("Ann")


def test_not_answering_goes_when_the_box_is_back(make_box, open_page):
    with socket.create_server(("127.0.0.1", 0)) as free:
        settings = f'[web]\nlisten = "127.0.0.1:{free.getsockname()[1]}"\n'
    with make_box(settings) as box:
        page = watching(open_page, box, expected=["net::ERR"])
    expect(page.locator("#said")).to_have_text("The box is not answering.")
    make_box(settings)
    expect(page.locator("#said")).to_be_empty()


def test_a_hidden_page_asks_nothing_and_catches_up_when_it_is_shown(box, open_page):
    page = watching(open_page, box)
    witness = watching(open_page, box)
    page.evaluate(SET_HIDDEN, True)
    sit_down(box, "Ann")
    expect(witness).to_have_title("Ann")
    assert page.title() == "P1,P2"
    page.evaluate(SET_HIDDEN, False)
    expect(page).to_have_title("Ann")


def test_pages_hear_of_a_finished_turn_and_an_edit_but_not_of_each_throw(box):
    box.tap()
    changes = Changes(box._service.snapshot())
    box._service.subscribe(lambda: changes.check(box._service.snapshot()))
    play(box, ((4, 5), (9,)), ((1, 1), (2,)))
    assert changes._count.value == 0
    box._service.edit(lambda db: db.execute("UPDATE matches SET struck = 1"))
    box.wait(0.1)
    assert changes._count.value == 1
    throw(box, 1, 1)
    assert changes._count.value > 1


def test_an_opened_match_stays_open_as_it_changes(box, open_page):
    box.tap()
    score(box, 34)
    lift_all(box)
    page = open_page(url(box, "/settings"))
    page.evaluate(LIST_THE_MATCHES)
    page.locator("#matches summary").click()
    score(box, 40)
    expect(page.locator("details[open]")).to_contain_text("P2 40")
