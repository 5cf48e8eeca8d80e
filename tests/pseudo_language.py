"""Defines two made-up languages. One reveals a word that is not in the catalogue, and the other
reveals a screen that has no room to spare."""

import math
import re
from gettext import NullTranslations

from babel.messages.pofile import read_po

import catalogue
from shutbox_firmware.settings import languages

NAMES = ["ja", "Zoë", "Łukasz", "Ann", "Raj", "Red", "Blue", "Class"]
NAMES += languages.own_names().values()


class Hashes:
    """Translates each word of a catalogued message as #, and leaves other messages in English."""

    def __init__(self):
        with catalogue.TEMPLATE.open("rb") as file:
            self._known = {(message.context, message.id) for message in read_po(file)}

    def pgettext(self, context, message):
        if message == "en":
            return "ja"  # A browser writes Japanese dates with no Latin letters.
        if (context, message) not in self._known:
            return message
        return self._hashed(message)

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, one, many, number):
        return self._hashed(many) if (None, (one, many)) in self._known else many

    def _hashed(self, message):
        return re.sub(r"({\w+})|[A-Za-z]+", lambda word: word[1] or "#", message)


def english_in(said):
    return [word for word in re.findall(r"[^\W\d]{2,}", said) if word not in NAMES]


class AThirdLonger(NullTranslations):
    """Repeats each word's last letters, and adds accents that reach above and below the line."""

    _ACCENTED = str.maketrans("AEOUaceinou", "ÄÉÖÜàçéîñöü")

    def gettext(self, message):
        if message == "en":
            return message  # This message is the language's tag.
        return "\n".join(map(self._longer, message.split("\n")))

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, many, number):
        return self.gettext(one if number == 1 else many)

    def _longer(self, line):
        words = [word for word in re.finditer(r"{\w+}|[A-Za-z]+", line) if word[0].isalpha()]
        more = math.ceil(len(re.sub(r"{\w+}", "", line)) / 3)
        for place, word in reversed(list(enumerate(words))):
            added = len(range(place, more, len(words)))
            longer = word[0] + (word[0].lower() * added)[-added:] if added else word[0]
            line = line[: word.start()] + longer.translate(self._ACCENTED) + line[word.end() :]
        return line
