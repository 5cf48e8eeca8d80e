"""This draws a view in every language and size of type, and says what could not be read."""

from dataclasses import replace

from PIL import ImageChops

from pseudo_language import AThirdLonger
from shutbox.wording.phrases import plain
from shutbox.wording.scenes import scene_for
from shutbox.wording.words import Words
from shutbox_firmware.device.drawing import layout, lettering
from shutbox_firmware.device.drawing.canvas import Canvas
from shutbox_firmware.settings import languages

LONGER = Words(AThirdLonger())
MOST_PARTS = 3  # each of which is up for a second
_A_LATE_FRAME = 5  # some lines wait for the dice to shake a while


def what_spoils(image, ink, x, y):
    """Return what would be spoilt if that ink were put there."""
    if not (box := ink.getbbox()):
        return None
    left, top, right, bottom = place = box[0] + x, box[1] + y, box[2] + x, box[3] + y
    if left < 0 or top < 0 or right > 127 or bottom > 63:
        return f"clipped at {place}"
    # In a table of four rows, the tip of a tall letter may touch a tail in the row above.
    shared = ImageChops.logical_and(image.crop(place), ink.crop(box)).getbbox()
    if shared and not (shared[3] == 1 and top in (21, 31, 41)):
        return f"overdrawn at {place}"
    return None


class Proof(Canvas):
    def __init__(self, moment, most_parts):
        super().__init__(moment)
        self.flaws, self._most_parts, self._line = [], most_parts, ""

    def text(self, text, left, right, *arguments, **options):
        self._line = plain(text)
        return super().text(text, left, right, *arguments, **options)

    def _part_of(self, text, width, size):
        if len(lettering.parts(text, width, size)) > self._most_parts:
            needs = lettering.width_of(text, lettering.SIZES[-1])
            self.flaws.append(f"{self._line!r} needs {needs} pixels, and has {width}")
        return super()._part_of(text, width, size)

    def stamp(self, ink, x, y):
        if flaw := what_spoils(self.image, ink, x, y):
            self.flaws.append(f"{self._line!r}, or what follows it, is {flaw}")
        self.image.paste(255, (x, y), ink)


def flaws_of_a_scene(scene, most_parts):
    for page in range(layout.page_count(scene)):
        for part in range(MOST_PARTS):
            proof = Proof((part + 0.5) / MOST_PARTS, most_parts)
            layout.paint(proof, scene, _A_LATE_FRAME, page)
            yield from proof.flaws
            if not proof.has_parts:
                break


class Proofreader:
    """A real language must fit at once. Only the one that is a third longer may come in parts."""

    def __init__(self):
        self.flaws = set()
        self._languages = {tag: languages.words_for(tag) for tag in languages.tags()}
        self._languages["longer"] = LONGER
        self._read = set()

    def read(self, view):
        for large in False, True:
            shown = replace(view, options=replace(view.options, large=large))
            for tag, say in self._languages.items():
                if (scene := scene_for(shown, say)) not in self._read:
                    self._read.add(scene)
                    flaws = flaws_of_a_scene(scene, MOST_PARTS if say is LONGER else 1)
                    self.flaws.update(f"{tag}: {flaw}" for flaw in flaws)
