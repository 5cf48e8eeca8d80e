"""The teacher's page, in a browser."""

import re
import subprocess
import sys
from collections import Counter

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from linking import Broker, until
from playing import each, phase, throw
from shutbox_firmware.link.transport import InProcess, LocalBroker
from teaching import THE_CLASS, a_turn, as_in_the_csv, misadd_claim_and_get_it_right, tries_in
from visiting import AWKWARD_NAMES, PIN, WEB, call, change_player, enrol, roster, sit_down, url
from web.at_the_simulator import viewport

expect.set_options(timeout=20_000)
BOXES = ["Badgers", "Foxes", "Hares", "Moles", "Otters", "Owls", "Wrens"]


class Teacher:
    """Counts each field that she fills, each press, and each question that she answers."""

    def __init__(self, page):
        self.page, self.actions = page, 0
        page.on("dialog", lambda dialog: self._do(dialog.accept))

    def _do(self, action, *arguments):
        self.actions += 1
        action(*arguments)

    def fills(self, label, text):
        self._do(self.page.get_by_label(label).fill, text)

    def chooses(self, label, option):
        self._do(self.page.get_by_label(label, exact=True).select_option, option)

    def presses(self, name):
        self._do(self.page.get_by_role("button", name=name, exact=True).click)

    def unlocks(self):
        self.fills("PIN", PIN)
        self.presses("Open")

    def count_so_far(self):
        count, self.actions = self.actions, 0
        return count


def violations(page):
    return [v["id"] for v in Axe().run(page, options={"preload": False}).response["violations"]]


@pytest.fixture
def laptop(program, settings_file, tmp_path, request):
    """Start `shutbox room` with its broker, as the hub unless the test gives other settings."""
    broker, link = Broker(program, tmp_path), getattr(request, "param", "hub = true")
    settings = settings_file(f"[web]\npin = {PIN}\n[link]\n{link}\n{broker.settings}")
    command = [sys.executable, "-m", "shutbox_firmware", "room", "--no-browser", "--port", "0"]
    command += ["--config", settings, "--state-dir", tmp_path / "laptop"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            yield re.search(r"http://[\d.:]+", process.stdout.readline())[0], broker
        finally:
            process.terminate()
            broker.kill()
            assert "Traceback" not in process.communicate()[1]


def test_a_class_of_28_on_seven_boxes_from_the_roster_to_the_printed_sheets(
    laptop, make_box, open_page, tmp_path
):
    address, broker = laptop
    boxes = [
        make_box(f'[link]\n{broker.settings}name = "{name}"', state_dir=tmp_path / name)
        for name in BOXES
    ]
    late, cut = boxes[2], boxes[5]
    page = open_page(f"{address}/class", viewport=viewport(1366, 768))
    teacher = Teacher(page)

    def sees(where, words):
        until(boxes, lambda: words in page.locator(where).inner_text(), seconds=90)

    teacher.unlocks()
    teacher.fills("The class's name", "3B")
    teacher.fills("paste the children's names", "\n".join(THE_CLASS))
    teacher.presses("Check the names")
    teacher.presses("Add 28 names")
    until(
        boxes,
        lambda: page.locator(".group li").count() == 28 and page.locator(".group").count() == 7,
    )
    late._stop(cleanly=False)
    sees(".group[aria-label=Hares]", "Off")
    teacher.presses("Start lesson 1")
    assert teacher.count_so_far() == 7

    sees("#news", "6 of 7 boxes started. Not started: Hares.")
    dealt = [
        page.get_by_role("region", name=name).locator("li bdi").all_inner_texts() for name in BOXES
    ]
    late.power_cycle()
    sees("#news", "7 of 7 boxes started.")
    assert [each(box, "name") for box in boxes] == dealt
    assert sorted(map(len, dealt)) == [4] * 7
    assert violations(page) == []

    def a_go(box):
        """The first child at each box misadds, the second misses moves, and the rest are right."""
        slip = {1: (1,), 2: ()}.get(box.status()["player"])
        return a_turn(box, lambda total: slip if total > 6 else None)

    made = [tried for box in boxes for _ in range(2) for tried in a_go(box)]
    cut._stop(cleanly=False)
    sees("#news", "Gone off: Owls.")
    teacher.presses("Pause all")
    until(boxes, lambda: all(box.status()["paused"] for box in boxes if box is not cut))
    cut.power_cycle()
    until(boxes, lambda: cut.status()["paused"])
    teacher.presses("Carry on")
    until(boxes, lambda: not any(box.status()["paused"] for box in boxes))
    cut.tap()
    assert [len(scores) for scores in each(cut, "scores")] == [1, 1, 0, 0]
    made += [tried for box in boxes for _ in range(2) for tried in a_go(box)]
    teacher.presses("End the lesson")
    until(boxes, lambda: all(phase(box) == "lobby" for box in boxes))
    assert teacher.count_so_far() == 4

    teacher.presses("Worksheets")
    wrong = {
        name: {total for who, total, _, right in made if who == name and not right}
        for name in THE_CLASS
    }
    assert sum(map(bool, wrong.values())) == 14

    def tries_in_the_grid():
        labels = page.locator("#grid tfoot button").evaluate_all("all => all.map(b => b.ariaLabel)")
        return sum(int(re.search(r"right in (\d+)", label)[1]) for label in labels)

    until(boxes, lambda: tries_in_the_grid() == len(made), seconds=90)
    page.evaluate("window.print = () => (window.printed = true), 0")
    teacher.presses("Print")
    assert page.evaluate("window.printed")
    assert teacher.count_so_far() == 2

    names = page.locator(".sheet h2").all_inner_texts()
    assert sorted(names) == sorted(THE_CLASS)
    for name, entry in zip(names, page.locator(".key .entries > div").all(), strict=True):
        practised = {int(total) for total in re.findall(r"\d+", entry.locator("p").inner_text())}
        assert practised <= wrong[name]
        assert len(practised) == min(3, len(wrong[name]))
        expect(entry.locator("li")).to_have_count(12)
    for paper in "A4", "Letter":
        pages = len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))
        assert 28 < pages <= 28 + 3  # a page a child, and then the key

    teacher.presses("Results")
    page.get_by_role(
        "button", name=re.compile(f"{dealt[0][0]}, making.*Wrong answer")
    ).first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Shut lid 1")
    teacher.presses("Close")
    page.get_by_role("button", name=re.compile(f"{dealt[0][1]}, making.*Missed")).first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Said there was no move")
    teacher.presses("Close")
    assert violations(page) == []
    with page.expect_download() as download:
        page.get_by_role("link", name="Every try").click()
    rows = tries_in(download.value.path().read_text(encoding="utf-8"))
    assert [(r["name"], r["total"], r["lids"], r["right"]) for r in rows] == as_in_the_csv(made)
    assert Counter(row["box"] for row in rows).keys() == set(BOXES)

    page = open_page(f"{address}/class")  # next week
    teacher = Teacher(page)
    teacher.unlocks()
    teacher.presses("Start lesson 2")
    sees("#news", "7 of 7 boxes started.")
    assert [each(box, "name") for box in boxes] == dealt
    assert teacher.count_so_far() == 3


@pytest.fixture
def three_boxes(make_box):
    network = LocalBroker()
    return [
        make_box(
            f'{WEB}[link]\nname = "{name}"\nhub = {str(name == BOXES[0]).lower()}',
            _transport=lambda: InProcess(network),
        )
        for name in BOXES[:3]
    ]


def test_the_teacher_regroups_on_a_phone_and_then_erases_the_class(three_boxes, open_page):
    badgers, foxes, hares = boxes = three_boxes
    enrol(
        badgers, "".join(f'"{name.replace(chr(34), chr(34) * 2)}",3B\n' for name in AWKWARD_NAMES)
    )
    page = open_page(url(badgers, "/class"), viewport=viewport(360, 640))
    teacher = Teacher(page)
    teacher.unlocks()
    until(boxes, lambda: page.locator(".group li").count() == 5)
    page.get_by_role("checkbox", name="Hares").uncheck()
    teacher.chooses("Move =1+1", "Away")
    teacher.chooses("Level at Foxes", "Six lids, one die")
    teacher.presses("Start lesson 1")
    until(boxes, lambda: "2 of 2" in page.locator("#now").inner_text())
    assert sorted(each(badgers, "name") + each(foxes, "name")) == sorted(AWKWARD_NAMES[1:])
    assert (foxes.status()["open"], phase(hares)) == ([1, 2, 3, 4, 5, 6], "lobby")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360

    a_turn(badgers)
    playing_on = badgers.status()
    teacher.chooses("Move =1+1", "Hares")  # she has come in late
    teacher.presses("Send the changes")
    until(boxes, lambda: each(hares, "name") == ["=1+1"])
    assert badgers.status() == playing_on

    page.reload()
    teacher.presses("Children")
    teacher.presses("Erase the whole class")
    expect(page.get_by_role("heading", name="Add a class")).to_be_visible()
    until(boxes, lambda: each(hares, "name") == ["P1"])
    teacher.presses("Lock")
    expect(page.get_by_label("PIN")).to_be_visible()


def test_a_page_keeps_its_class_when_another_teacher_starts_a_lesson(make_box, open_page):
    network = LocalBroker()
    box = make_box(f'{WEB}[link]\nname = "Red"\nhub = true', _transport=lambda: InProcess(network))
    enrol(box, "Name,Group\nAva,3A\nBen,4B")
    page = open_page(url(box, "/class"))
    Teacher(page).unlocks()
    expect(page.locator("#class")).to_have_value("3A")
    group = {"box": "Red", "level": "pips", "children": [roster(box)["Ben 4B"]]}
    lesson = {"number": 1, "rounds": 1, "groups": [group]}
    assert call(box, "/api/class/start", lesson, PIN)[0] == 200
    expect(page.locator("#end")).to_be_visible()
    expect(page.locator("#class")).to_have_value("3A")


@pytest.fixture
def avas_box(make_box):
    """Ava of 3B has made three tries on it."""
    box = make_box(WEB + '[table]\nmode = "class"')
    enrol(box, "Ava, 3B\nBen, 3B")
    sit_down(box, "Ava")
    box.tap()
    misadd_claim_and_get_it_right(box)
    return box


def test_an_open_cell_of_the_grid_goes_when_its_child_is_erased(avas_box, open_page):
    box = avas_box
    page = open_page(url(box, "/class"))
    teacher = Teacher(page)
    teacher.unlocks()
    teacher.presses("Results")
    page.get_by_role("button", name=re.compile("Ava, making.*Wrong answer")).first.click()
    expect(page.get_by_role("dialog")).to_contain_text("Ava")
    change_player(box, "erase", id=roster(box)["Ava 3B"])
    expect(page.locator("#cell")).not_to_contain_text("Ava")
    expect(page.locator("#cell")).to_be_hidden()


def test_the_records_show_pupils_only_once_the_pin_is_given(avas_box, open_page):
    box = avas_box
    box.shut(3, 9)
    throw(box, 1, 1)
    box.tap()
    page = open_page(url(box, "/records"), expected=["403"])
    expect(page.locator("#matches")).to_contain_text("P1")
    expect(page.locator("main")).not_to_contain_text("Ava")
    Teacher(page).unlocks()
    for part in "#leaders", "#matches":
        expect(page.locator(part)).to_contain_text("Ava")
    with page.expect_download() as download:
        page.get_by_role("link", name="Every turn").click()
    assert "Ava" in download.value.path().read_text(encoding="utf-8")
    page.get_by_role("link", name="Ava").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Ava")
    page.get_by_role("button", name="Lock").click()
    expect(page.get_by_label("PIN")).to_be_visible()
    expect(page.locator("main")).not_to_contain_text("Ava")


def test_the_groups_and_their_levels_outlast_a_box_that_has_gone(box, open_page):
    suggest = """async ([state, names]) => {
        const { suggested } = await import("/static/class-dealing.js");
        const plan = suggested(state, names.map((name) => ({ name, is_on: true })));
        return plan.groups.map((group) => `${group.box} ${group.level} ${group.children.join("")}`);
    }"""
    last = [("A", "six-lids", "ab"), ("B", "numerals", "cde"), ("C", "pips", "f")]
    groups = [{"box": name, "level": level, "children": list(who)} for name, level, who in last]
    state = {"children": [{"id": id_} for id_ in "abcdef"], "last": {"groups": groups}}
    page = open_page(url(box, "/class"))
    assert page.evaluate(suggest, [state, ["A", "B"]]) == ["A six-lids abf", "B numerals cde"]
    assert page.evaluate(suggest, [state, ["A", "C", "D"]]) == [
        "A six-lids ab",
        "D numerals cde",
        "C pips f",
    ]


@pytest.mark.parametrize("laptop", ["hub = false"], indirect=True)
def test_a_laptop_that_is_not_the_hub_shows_who_sits_where(laptop, make_box, open_page):
    address, broker = laptop
    table = '[table]\nmode = "class"\nnames = ["Mei", "Jun"]'
    box = make_box(f'{table}\n[link]\n{broker.settings}name = "Red"\nhub = true')
    page = open_page(f"{address}/room")
    show = page.get_by_role("button", name="Show who sits where")
    until([box], show.is_visible)
    expect(page.locator("article")).not_to_contain_text("Mei")
    show.click()
    page.get_by_label("PIN").fill(PIN)
    page.keyboard.press("Enter")
    expect(page.locator("article")).to_contain_text("Mei")
