"""The pages have no words of their own, and speak their browser's language, or else the box's."""

import re
from gettext import NullTranslations

from playwright.sync_api import expect

import catalogue
from playing import play_round, start_and_throw
from pseudo_language import Hashes, english_in
from shutbox.wording.words import Words
from shutbox_firmware import features
from shutbox_firmware.settings import languages
from shutbox_firmware.web.app import pages_of
from shutbox_firmware.web.assets import PLACEHOLDER
from visiting import PAGES, PIN, WEB, call, sit_down, url

expect.set_options(timeout=20_000)
FIRMWARE, MESSAGES = catalogue.ROOT / "firmware", catalogue.ASSETS.messages
# This collects hidden text too, since it is shown at other times.
SEEN_OR_HEARD = """() => {
    const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT), found = [];
    while (texts.nextNode()) found.push(texts.currentNode.data);
    for (const element of document.querySelectorAll("*")) {
        for (const name of ["aria-label", "title", "alt", "placeholder", "lang"]) {
            found.push(element.getAttribute(name));
        }
        for (const side of ["::before", "::after"]) {
            found.push(getComputedStyle(element, side).content.match(/"(.*)"/)?.[1]);
        }
    }
    return found.join(" ");
}"""
SIZE = re.compile(r"\d\s[KMG]B\b")  # The browser writes sizes, as it does dates.
# These select what each page's script draws last. A page that is not listed is read as it loads.
READY = {
    "board": "#best span", "names": "#regulars button", "records": "#dice .plot",
    "room": "#trouble:not(:empty)",
}  # fmt: skip
IN_HASHES = f"""
import sys
sys.path.append({str(catalogue.ROOT / "tests")!r})
from pseudo_language import Hashes
from shutbox.wording.words import Words
from shutbox_firmware.settings import languages
languages.ENGLISH = Words(Hashes())
"""


def english_on(page, ready="body"):
    page.locator(ready).first.wait_for()
    return english_in(SIZE.sub("", page.evaluate(SEEN_OR_HEARD)))


def test_a_visitor_to_a_box_in_another_language_meets_no_english(make_box, open_page):
    box = make_box(WEB + '[game]\nname = "canoga"')
    assert "Who is playing?" in call(box, "/names")[1]
    box._service.say = Words(Hashes())
    sit_down(box, "Zoë", "Raj")
    box.tap()
    play_round(box, 0, 34)
    start_and_throw(box, 4, 4)
    page = open_page(url(box), locale="ja-JP")  # The box has no Japanese.
    for name in *PAGES, "rules":
        page.goto(url(box, name))
        assert english_on(page, READY.get(name, "body")) == [], name

    page.goto(url(box, "/records"))
    page.locator("#matches summary").click()
    assert english_on(page, ".turn") == []

    page.goto(url(box, "/settings"))
    page.locator("#pin").fill(PIN)
    page.keyboard.press("Enter")
    assert english_on(page, ".strike") == []
    questions = []
    page.on("dialog", lambda dialog: (questions.append(dialog.message), dialog.accept()))
    page.locator("#who").select_option("Raj")
    page.locator("#erase-name button").click()
    assert english_on(page, "#said bdi") == []
    [(question, what_it_reaches)] = (asked.split("\n\n") for asked in questions)
    assert question == "# Raj # # #?"
    assert english_in(what_it_reaches) == []


def test_the_simulator_and_its_room_show_no_english(simulator, open_page):
    sim = simulator("--boxes", 2, prelude=IN_HASHES)
    page = open_page(sim.url, locale="ja-JP")
    assert english_on(page, ".seat[data-phase]") == []
    page.goto(f"{sim.url}/room")
    # The room is named "table".
    assert [word for word in english_on(page, "article") if word != "table"] == []


def test_a_visitor_is_turned_down_in_the_boxs_language(box):
    box._service.say = Words(Hashes())
    call(box, "/api/settings", {"game": {}, "table": {"naming": False}}, PIN)
    refused = [
        call(box, "/nowhere"),
        call(box, "/board", Host="box.example"),
        call(box, "/api/queue", {"name": "Ann", "player": ""}),
        *(call(box, "/api/settings", pin=guess) for guess in [None, *"123456"]),
    ]
    assert {status for status, _ in refused} == {403, 404, 429}
    for _, words in refused:
        assert english_in(re.sub(r"\S*/\S*", "", words)) == []  # Addresses are not translated.


class Awkward(NullTranslations):
    """Has Polish's three plural forms, and puts markup in its words."""

    def pgettext(self, context, message):
        return "pl" if message == "en" else message

    def gettext(self, message):
        return f'<i>"{message}'

    def ngettext(self, one, many, number):
        is_few = number % 10 in (2, 3, 4) and number % 100 not in (12, 13, 14)
        return "{count} " + ("one" if number == 1 else "few" if is_few else "many")


def test_a_language_has_its_own_plurals_and_its_words_stay_text(box, open_page):
    box._service.say = Words(Awkward())
    page = open_page(url(box, "/names"), locale="pl-PL")
    expect(page.get_by_role("heading", level=1)).to_have_text('<i>"Who is playing?')
    expect(page.get_by_role("navigation")).to_have_accessible_name('<i>"Pages')
    expect(page.locator("#about-next")).to_have_text('<i>"Nobody has sat down yet.')
    pots = """async (counts) => {
        const { say } = await import("/static/parts.js");
        return counts.map((count) => say("board.pot", { count }));
    }"""
    assert page.evaluate(pots, [0, 1, 2, 12, 201, 1022]) == [
        "0 many", "1 one", "2 few", "12 many", "201 many", "1022 few",
    ]  # fmt: skip


def test_plurals_on_a_page_agree_with_the_catalogue(box, open_page):
    counts = [0, 1, 2, 21, 200, 1_000_000]
    pots = """async ([tag, counts]) => {
        const { say } = await import("/static/parts.js");
        const { default: words } = await import(`/static/words.js?language=${tag}`);
        return counts.map((count) => say("board.pot", { count }, words));
    }"""
    page = open_page(url(box, "/names"), locale="en-US")
    for tag in languages.tags():
        say = languages.words_for(tag)
        wanted = [say.plural(*MESSAGES["board.pot"], n, count=f"{n:,}") for n in counts]
        assert page.evaluate(pots, [tag, counts]) == wanted


def test_every_id_that_is_used_has_a_message_and_every_message_is_used():
    used = set()
    for page in FIRMWARE.rglob("*.html"):
        used.update(PLACEHOLDER.findall(page.read_text(encoding="utf-8")))
    tables = "|".join({key.partition(".")[0] for key in MESSAGES})
    used.update(page.label for page in pages_of(features.modules("routes")) if page.label)
    used.add("common.play")
    for script in *FIRMWARE.rglob("*.js"), *FIRMWARE.rglob("navigation.py"):
        source = script.read_text(encoding="utf-8")
        used.update(re.findall(r'\bsay\("([^"]*)"', source))
        used.update(re.findall(rf'"((?:{tables})\.[\w-]+)"', source))
    assert used == {key for key in MESSAGES if not key.startswith("common.name:")}
