"""The pages work in English, German, French and Spanish."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from catalogue import ASSETS
from playing import play_round, start_and_throw
from shutbox_firmware.features.clock.words import NO_SUCH_EVENING
from shutbox_firmware.settings import languages
from shutbox_firmware.web.refusals import SEAT_IS_TAKEN
from visiting import PAGES, PIN, WEB, call, enrol, first_event, url, visit

expect.set_options(timeout=20_000)
GERMAN = WEB + '[table]\nlanguage = "de"\n'
NAMES = 'names = ["Bartholomew the Bold", "Wilhelmina Wigglesby"]\n'
READY = {"board": "#best span", "names": "#regulars button", "records": "#dice .plot"}
PHONE, TV = {"width": 360, "height": 740}, {"width": 1920, "height": 1080}
SPILLS = "document.documentElement.scrollWidth > innerWidth"


def language_of(box, path, **headers):
    return re.search(r'<html lang="(.*?)"', call(box, path, **headers)[1])[1]


@pytest.mark.parametrize(
    ("accepted", "tag"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("it, en;q=0.5, ES;q=0.7", "es"),
        ("en-US", "en"),
        ("fr;q=0, ja", "de"),
        ("*", "de"),
        (";q=,,fr;q=x", "de"),
        ("", "de"),
    ],
)
def test_a_page_follows_its_browser_or_else_the_box(make_box, accepted, tag):
    assert language_of(make_box(GERMAN), "/board", **{"Accept-Language": accepted}) == tag


def test_the_status_and_the_rules_card_stay_in_the_boxs_language(make_box):
    box, french = make_box(GERMAN), {"Accept-Language": "fr"}
    assert call(box, "/api/status", **french)[1]["text"] == box.status()["text"]
    assert language_of(box, "/rules", **french) == "de"
    assert language_of(box, "/rules?language=es", **french) == "es"


def test_visitors_who_come_at_once_each_get_their_own_language(make_box):
    box = make_box(GERMAN)
    for tag in 2 * languages.tags():
        say = languages.words_for(tag)
        round_title = say("Round {round} of {rounds}", round=1, rounds=3)
        assert first_event(box, f"/api/board?language={tag}")["round_title"] == round_title
        # These two are refused by the game loop and by the saver, on their own threads.
        claim = {"match": "gone", "seat": 1, "name": "Ann", "player": ""}
        assert call(box, f"/api/queue/claim?language={tag}", claim)[1] == say(SEAT_IS_TAKEN)
        evening = {"evening": 99, "date": "2026-01-01", "hour": "20:00"}
        assert call(box, f"/api/clock/evening?language={tag}", evening, PIN)[1] == say(
            NO_SUCH_EVENING
        )


def test_each_box_of_a_simulator_has_its_own_rules_card(simulator, settings_file):
    sim = simulator("--boxes", 2, "--config", settings_file(f"[web]\npin = {PIN}"))
    change = json.dumps({"game": {}, "table": {"language": "es"}}).encode()
    headers = {"X-Pin": PIN, "Content-Type": "application/json"}
    visit(f"{sim.url}/api/settings?box=blue", change, **headers).close()
    for name, tag in ("red", "en"), ("blue", "es"):
        with sim.open(f"/rules?box={name}") as card:
            assert f'<html lang="{tag}"' in card.read().decode()


def test_the_room_has_a_german_boxs_round_in_french(simulator, settings_file, open_page):
    sim = simulator("--boxes", 2, "--config", settings_file('[table]\nlanguage = "de"'))
    table, room = open_page(sim.url), open_page(f"{sim.url}/room", locale="fr")
    table.locator(".seat[data-phase] .roll").first.click()
    expect(room.locator(".how-far", has_text="Manche 1 sur 3")).to_have_count(1)


@pytest.mark.parametrize("width", [1280, 1366, 1600])
def test_the_simulators_links_do_not_cover_its_buttons(simulator, open_page, width):
    sim = simulator("--boxes", 2)
    for tag in languages.tags():
        page = open_page(sim.url, locale=tag, viewport={"width": width, "height": 768})
        links, button = (page.locator(each).bounding_box() for each in ("nav", "#open-help"))
        assert links["x"] + links["width"] <= button["x"], tag
        page.close()


def test_the_settings_page_sets_the_language_and_the_voice(make_box):
    box = make_box(WEB)
    status, _ = call(box, "/api/settings", {"game": {}, "table": {"language": "it"}}, PIN)
    assert status == 400
    call(box, "/api/settings", {"game": {}, "table": {"language": "es", "voice": True}}, PIN)
    box.wait(1)
    assert box.said[0].startswith(languages.words_for("es")("Voice on"))


def test_an_english_tv_is_told_its_language_once_in_the_address(make_box, open_page):
    box, say = make_box(WEB), languages.words_for("fr")
    page = open_page(url(box, "/board?language=fr"), locale="en-US")
    expect(page.locator("#who")).to_have_text(say("Next match"))
    expect(page.locator("#sheet")).to_contain_text("J1")
    page.goto(url(box, "/names"))
    expect(page.get_by_role("heading", level=1)).to_have_text(say("Who is playing?"))
    page.goto(url(box, "/names?language="))
    expect(page.get_by_role("heading", level=1)).to_have_text("Who is playing?")


def test_numbers_and_dates_are_in_the_pages_language(make_box, open_page):
    box = make_box(GERMAN + NAMES)
    box.tap()
    play_round(box, 34, 43)
    page = open_page(url(box, "/records"), locale="ja-JP")
    expect(page.locator("main")).to_contain_text("34,0")
    expect(page.locator("#matches")).to_contain_text(re.compile(r"\d\d\.\d\d\.\d{4}"))


def test_worksheets_are_in_the_boxs_language_until_the_teacher_chooses(make_box, open_page):
    box = make_box(GERMAN)
    enrol(box, "name,group\nAnn,4b\n")
    page = open_page(url(box, "/class"), locale="fr-FR", expected=["403"])
    page.locator("#pin").fill(PIN)
    page.keyboard.press("Enter")
    page.locator("[data-tab=sheets]").click()
    for tag in "de", "es":
        expect(page.locator(".sheet")).to_have_attribute("lang", tag)
        expect(page.locator(".key h2")).to_have_text(
            languages.words_for(tag)(ASSETS.messages["class.answers"])
        )
        page.locator("#sheets-language").select_option("es")


@pytest.mark.parametrize("tag", languages.tags())
def test_every_page_is_accessible_and_fits_a_phone(make_box, simulator, open_page, tag):
    box = make_box(f'{WEB}[game]\nname = "canoga"\n[table]\nlanguage = "{tag}"\n{NAMES}')
    enrol(box, "name,group\nAnn,4b\n")
    box.tap()
    play_round(box, 0, 34)
    start_and_throw(box, 4, 4)
    page = open_page(url(box), locale=tag, viewport=PHONE, expected=["403"])

    def check(name):
        assert page.locator("html").get_attribute("lang") == tag
        report = Axe().run(page, options={"preload": False})
        assert [each["id"] for each in report.response["violations"]] == [], name
        assert not page.evaluate(SPILLS), name

    for name in *PAGES, "rules":
        page.goto(url(box, name))
        page.locator(READY.get(name, "body")).first.wait_for()
        if name in ("settings", "players", "class") and page.locator("#pin").is_visible():
            page.locator("#pin").fill(PIN)
            page.keyboard.press("Enter")
            expect(page.locator("#pin")).to_be_hidden()
        page.wait_for_load_state("networkidle")
        check(name)
    page.goto(url(box, "/records"))
    page.locator("a[href^='/player?']").first.click()
    page.wait_for_load_state("networkidle")
    check("player")
    page.set_viewport_size(TV)
    page.goto(url(box, "/board"))
    page.locator(READY["board"]).first.wait_for()
    check("the board on a TV")

    sim = simulator("--boxes", 2, "--share")
    page.set_viewport_size(PHONE)
    for path, ready in ("play", ".seat[data-phase]"), ("room", "article"), ("projector", "li"):
        page.goto(f"{sim.url}/{path}")
        page.locator(ready).first.wait_for()
        check(path)
    page.close()


@pytest.mark.parametrize("tag", languages.tags())
def test_the_rules_card_is_one_side_of_a5(box, open_page, tag):
    printed = open_page(url(box, f"/rules?language={tag}")).pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1
