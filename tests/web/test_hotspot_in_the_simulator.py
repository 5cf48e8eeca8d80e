from PIL import Image

from networking import network_in, scan
from web.at_the_simulator import NO_PAUSE, button, choose, wait_for_phase

PIXELS = """() => [...document.querySelector("canvas").getContext("2d")
    .getImageData(0, 0, 128, 64).data].filter((_, at) => at % 4 == 3)"""


def test_the_simulator_shows_both_codes(simulator, open_page, settings_file):
    def code_that_starts(start):
        for _ in range(300):
            code = scan(Image.frombytes("L", (128, 64), bytes(page.evaluate(PIXELS))))
            if code.startswith(start):
                break
            page.wait_for_timeout(100)
        return code

    hub = '[room]\nname = "Red Lion"\npassword = "for the boxes"\nhub = true\n'
    settings = settings_file(f'{hub}[wifi]\nhotspot = "fallback"\npassword = "for the guests"')
    sim = simulator("--config", settings, prelude=NO_PAUSE)
    page = open_page(sim.url, expected=["willReadFrequently"])
    wait_for_phase(page, "lobby")
    button(page, "Menu").click()
    wait_for_phase(page, "menu")
    choose(page, 8, 5)
    assert network_in(code_that_starts("WIFI:")) == ("Red Lion", "for the guests")
    page.keyboard.press("Space")
    assert code_that_starts("http:") == sim.status()["address"] == f"{sim.url}/"
    assert sim.status()["faults"] == []
