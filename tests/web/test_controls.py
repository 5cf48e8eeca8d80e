"""The simulator's button, its Menu and its keys do what the player meant, and nothing else."""

import pytest
from playwright.sync_api import expect

from web.at_the_simulator import (
    NO_PAUSE,
    button,
    expect_down,
    lid,
    wait_for_phase,
    wait_for_the_box,
)

# So that a busy machine cannot turn a press into a hold.
NO_HOLD = """
from shutbox.referee import button
button.HOLD_SECONDS = button.SHORT_HOLD_SECONDS = 600
"""
HELD = "Number(document.querySelector('.roll').style.getPropertyValue('--held'))"


def test_menu_opens_at_once_and_a_press_that_it_cuts_short_is_no_tap(simulator, open_page):
    sim = simulator(prelude=NO_PAUSE + NO_HOLD)
    page = open_page(sim.url)
    wait_for_phase(page, "lobby")
    page.keyboard.press("Space")
    wait_for_phase(page, "ready")
    for open_it in button(page, "Menu").dblclick, lambda: page.keyboard.press("m"):
        page.keyboard.down("Space")
        open_it()
        wait_for_phase(page, "menu")
        page.keyboard.up("Space")
        wait_for_the_box(page)
        assert sim.status()["phase"] == "menu"
        page.keyboard.press("Space")
        wait_for_phase(page, "ready")


@pytest.mark.parametrize(("hand", "motion"), [("mouse", "no-preference"), ("keyboard", "reduce")])
def test_a_hold_shows_its_progress_and_opens_the_menu(simulator, open_page, hand, motion):
    page = open_page(simulator().url, reduced_motion=motion)
    wait_for_phase(page, "lobby")
    page.evaluate(f"""() => {{
        window.seen = new Set();
        new MutationObserver(() => seen.add({HELD}))
            .observe(document.querySelector(".roll"), {{ attributes: true }});
    }}""")
    button(page).hover()
    page.mouse.down() if hand == "mouse" else page.keyboard.down("Space")
    wait_for_phase(page, "menu")
    page.wait_for_function(f"() => {HELD} == 1")
    assert page.evaluate("[...seen].some((held) => 0 < held && held < 1)")
    ring = button(page).evaluate("(roll) => getComputedStyle(roll, '::after').backgroundImage")
    assert "conic-gradient" in ring
    page.mouse.up() if hand == "mouse" else page.keyboard.up("Space")
    expect(page.locator(".pressed")).to_have_count(0)


def test_a_press_that_is_interrupted_is_forgotten(simulator, open_page):
    sim = simulator("--boxes", 2, prelude=NO_HOLD)
    page = open_page(sim.url, has_touch=True, viewport={"width": 1920, "height": 1080})
    red, blue = (page.get_by_role("region", name=name) for name in ("Red", "Blue"))
    expect(page.locator("[data-phase=lobby]")).to_have_count(2)
    page.keyboard.press("Space")
    wait_for_phase(page, "ready")

    def check_that_nothing_was_thrown():
        expect(page.locator(".pressed")).to_have_count(0)
        wait_for_the_box(page)
        wait_for_phase(page, "ready")
        assert sim.status()["dice"] == []

    for interrupt in (
        lambda: page.evaluate("dispatchEvent(new Event('blur'))"),
        lambda: page.keyboard.press("ArrowRight"),
        blue.get_by_role("heading").tap,
        lambda: (button(page, "How to play").click(), page.keyboard.press("Escape")),
    ):
        red.get_by_role("heading").click()
        page.keyboard.down("Space")
        expect(red.locator(".pressed")).to_be_visible()
        interrupt()
        page.keyboard.up("Space")
        check_that_nothing_was_thrown()

    place, screen = button(red).bounding_box(), page.context.new_cdp_session(page)
    finger = {"x": place["x"] + place["width"] / 2, "y": place["y"] + place["height"] / 2}
    screen.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [finger]})
    expect(red.locator(".pressed")).to_be_visible()
    screen.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    check_that_nothing_was_thrown()

    other_tab = open_page(sim.url)
    wait_for_phase(other_tab, "ready")
    other_tab.keyboard.down("Space")
    wait_for_the_box(other_tab)
    other_tab.close()
    check_that_nothing_was_thrown()
    expect(blue).to_have_attribute("data-phase", "lobby")
    button(red).click()  # the button has come up, so it can be pressed again
    wait_for_phase(page, "choose")


def test_space_works_the_control_that_the_keyboard_is_on(simulator, open_page):
    sim = simulator(prelude=NO_PAUSE)
    page = open_page(sim.url)
    wait_for_phase(page, "lobby")
    page.get_by_label("Cards").focus()
    for key in "Space", "Tab", "Tab", "Space":
        page.keyboard.press(key)
    expect(page.get_by_label("Cards")).to_be_checked()
    expect_down(page, 2)
    button(page, "Lift all the lids").press("Space")
    expect_down(page)
    assert sim.status()["phase"] == "lobby"

    button(page, "Menu").press("Space")
    wait_for_phase(page, "menu")
    for key in "9", "Space":  # Back: a lid's key has given Space back to the box
        page.keyboard.press(key)
    wait_for_phase(page, "lobby")

    lid(page, 3).click()  # and a lid that was clicked never had it
    page.keyboard.press("Space")
    sim.wait_until(lambda status: status["phase"] != "lobby")
    expect_down(page, 3, 9)


LAYOUTS = {
    "QWERTY": [("1", "Digit1", 1), ("0", "Digit0", 10), ("-", "Minus", 11), ("=", "Equal", 12)],
    "AZERTY": [("&", "Digit1", 1), ("é", "Digit2", 2), ("-", "Digit6", 6), (")", "Minus", 11)],
    "AZERTY, shifted": [("7", "Digit7", 7)],
    "QWERTZ": [("ß", "Minus", 11), ("Dead", "Equal", 12)],
    "a digit in another place": [("0", "Backquote", 10), ("5", "Digit6", 5), ("3", "", 3)],
    "numpad": [("8", "Numpad8", 8), ("ArrowLeft", "Numpad4", 4), ("-", "NumpadSubtract", 11)],
}


def test_the_lids_keys_work_on_any_layout(simulator, open_page, settings_file):
    page = open_page(simulator("--config", settings_file("[game]\ntiles = 12")).url)
    wait_for_phase(page, "lobby")
    for keys in LAYOUTS.values():
        page.keyboard.press("Backspace")
        for key, code, _ in keys:
            page.dispatch_event("body", "keydown", {"key": key, "code": code})
        expect_down(page, *sorted(number for *_, number in keys))
    page.dispatch_event("body", "keydown", {"key": "ь", "code": "KeyM"})
    wait_for_phase(page, "menu")


@pytest.mark.parametrize(("mode", "gives_hints"), [("game", True), ("class", False)])
def test_the_help_offers_a_hint_only_where_that_tap_costs_no_mark(
    simulator, open_page, settings_file, mode, gives_hints
):
    page = open_page(simulator("--config", settings_file(f'[table]\nmode = "{mode}"')).url)
    wait_for_phase(page, "lobby")
    button(page, "How to play").click()
    expect(page.get_by_text("the box gives a hint")).to_be_visible(visible=gives_hints)
    expect(page.get_by_text('that says "no move"')).to_be_visible(visible=not gives_hints)


def test_the_button_says_to_roll_only_when_a_tap_rolls(simulator, open_page):
    page = open_page(simulator().url)
    wait_for_phase(page, "lobby")
    expect(page.get_by_text("to roll", exact=True)).to_be_hidden()
    button(page).click()
    wait_for_phase(page, "ready")
    expect(page.get_by_text("to roll", exact=True)).to_be_visible()


def test_the_menus_lines_can_be_clicked(simulator, open_page):
    sim = simulator()
    page = open_page(sim.url)
    wait_for_phase(page, "lobby")
    for name in "Menu", "4 Rival", "9 Back", "2 Game", "5 Canoga":
        button(page, name).click()
    expect(page.get_by_role("status")).to_contain_text("Canoga, 3 rounds")
    expect(page.locator(".targets button")).to_have_count(0)
    expect_down(page)


def test_a_double_click_opens_a_page_and_takes_nothing_on_it(simulator, open_page):
    sim = simulator()
    page = open_page(sim.url)
    wait_for_phase(page, "lobby")
    button(page, "Menu").click()
    button(page, "2 Game").click()
    button(page, "2 Two dice").dispatch_event("click", {"detail": 2})
    wait_for_the_box(page)
    assert sim.status()["choices"][0]["label"] == "Classic"


def test_the_arrows_enter_and_escape_work_the_menu(simulator, open_page):
    page = open_page(simulator(prelude=NO_PAUSE + NO_HOLD).url)
    caption = page.get_by_role("status")
    wait_for_phase(page, "lobby")
    for keys, shown in (
        (["m"], "Menu."),
        (["ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"], "2 Game."),
        (["Enter"], "Which game?"),
        (["Escape"], "Menu."),
        (["Escape"], "Tap the button to play"),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect(caption).to_contain_text(shown)


def test_the_rivals_lids_move_and_the_button_does_not_offer_to_roll(
    simulator, open_page, settings_file
):
    config = settings_file('[game]\nplayers = 1\n[table]\nrival = "best"')
    page = open_page(simulator("--config", config, prelude=NO_PAUSE + NO_HOLD).url)
    wait_for_phase(page, "lobby")
    page.keyboard.press("Space")
    wait_for_phase(page, "ready")
    for name in "Menu", "5 Match", "2 Give up":
        button(page, name).click()
    for name in "confirm", "dead":
        wait_for_phase(page, name)
        page.keyboard.press("Space")
    wait_for_phase(page, "ok")
    expect(page.locator(".lid[aria-pressed=true]").first).to_be_visible()
    expect(button(page, "Tap")).to_be_visible()
