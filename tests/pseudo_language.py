"""A stand-in for a translation, which shows up any word that is not in the catalogue."""

import re

from babel.messages.pofile import read_po

import catalogue

NAMES = ["Zoë", "Łukasz", "Ann", "Raj", "Red", "Blue", "Class", "Box", "best"]


class Hashes:
    """A language in which every word of the catalogue is #. It has no others."""

    def __init__(self):
        with catalogue.TEMPLATE.open("rb") as file:
            self._known = {(message.context, message.id) for message in read_po(file)}

    def pgettext(self, context, message):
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
