"""These helpers do what players do in more than one step."""

from shutbox.moves import legal_moves
from shutbox.rules import CLASSIC

LONGEST_NAME = "María del Carmen Guadalupe Fernández de Córdoba y Villanueva"
SHUT_THE_BOX = [((6, 6), (3, 9)), ((6, 6), (4, 8)), ((6, 6), (5, 7)), ((4, 5), (1, 2, 6))]


def phase(box):
    return box.status()["phase"]


def text(box):
    return box.status()["text"]


def faults(box):
    return " ".join(box.status()["faults"])


def each(box, key):
    return [player[key] for player in box.status()["players"]]


def lit(box, tiles=9):
    return [lid for lid in range(1, tiles + 1) if box.led_pin(lid).state]


def lift_all(box, tiles=9):
    box.lift(*range(1, tiles + 1))


def throw(box, *dice):
    box.load_dice(*dice)
    box.tap()


def start_and_throw(box, *dice):
    box.tap()
    throw(box, *dice)


def play(box, *steps):
    for dice, lids in steps:
        throw(box, *dice)
        box.shut(*lids)


def score(box, points):
    """Play a turn from `ready` that scores 0, 43, or from 34 to 40, up to `shut` or `dead`."""
    if points == 0:
        play(box, *SHUT_THE_BOX)
        return
    if lid := 43 - points:
        play(box, ((lid // 2, lid - lid // 2), (lid,)))
    play(box, ((1, 1), (2,)))
    throw(box, 1, 1)
    assert phase(box) == "dead"


def play_round(box, *scores):
    """Play from `ready` to `result`."""
    for points in scores:
        score(box, points)
        lift_all(box)
    assert phase(box) == "result"


def labels(box):
    """Return the labels of the menu's open page, by their lids."""
    return {choice["number"]: choice["label"] for choice in box.status()["choices"]}


def lid_for(box, label):
    [lid] = [lid for lid, shown in labels(box).items() if shown == label]
    return lid


def pointer(box):
    return next((each["number"] for each in box.status()["choices"] if each["pointed"]), None)


def flip(box, lid):
    """Move a lid and move it back, which points with it in the menu."""
    is_down = not box.lid_pin(lid).state
    for move in (box.lift, box.shut) if is_down else (box.shut, box.lift):
        move(lid)


def point_at(box, label):
    """Point at a choice on the open page, with no tap, and return its lid."""
    flip(box, lid := lid_for(box, label))
    return lid


def pick(box, *numbers):
    """Point at each number with its lid, and tap. Most tests should use `box.choose`."""
    for number in numbers:
        flip(box, number)
        box.tap()


def menu(box, *numbers):
    box.hold()
    pick(box, *numbers)


def next_action(status, rules=CLASSIC):
    """Return what a plain player does next: ("tap",), ("shut", *lids) or ("lift", *lids)."""
    match status["phase"]:
        case "lift":
            return ("lift", *status["blinking"])
        case "fix":
            return ("shut", *status["blinking"])
        case "wrong" | "part":
            return ("lift", *status["pending"])
        case "choose" if status["pending"]:  # in class, the verdict waits for the tap
            return ("tap",)
        case "choose" if legal_moves(status["open"], status["dice"], rules):
            return ("shut", *legal_moves(status["open"], status["dice"], rules)[0])
        case _:
            return ("tap",)


def act(box, rules=CLASSIC):
    name, *lids = next_action(box.status(), rules)
    getattr(box, name)(*lids)


def play_to_the_end(box, rules=CLASSIC):
    for _ in range(3000):
        if phase(box) == "result" and box.status()["winners"]:
            return box.status()
        act(box, rules)
    raise AssertionError("the match did not end")


def watch(box, seconds, tiles=9):
    """List the lit LEDs every 10 ms."""
    seen = []
    for _ in range(round(seconds * 100)):
        box.wait(0.01)
        seen.append(lit(box, tiles))
    return seen


def double_tap(box):
    for _ in range(2):
        box.button_pin.drive_low()
        box.wait(0.06)
        box.button_pin.drive_high()
        box.wait(0.06)
    box.wait(1)


def take_back(box):
    box.choose("Take back", confirm=True)


def why_it_is_final(box):
    """Return what the menu says as it refuses to take anything back."""
    box.hold()
    point_at(box, "Take back")
    why = text(box)
    box.tap()
    assert phase(box) == "menu"
    box.tap()
    return why


def over_time(box, look, seconds):
    """List what `look(box)` gives as the box is left alone, without repeats in a row."""
    seen = [look(box)]
    for _ in range(seconds * 4):
        box.wait(0.25)
        if (now := look(box)) != seen[-1]:
            seen.append(now)
    return seen
