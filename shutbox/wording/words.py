"""Look up each message when it is shown, since the language can change in play.

A message is a whole phrase with named arguments, and is never glued from pieces. `make catalogue`
collects each one that is passed to `say`, `say.plural`, `N_` or `meaning` into shutbox.pot.
"""

from typing import NamedTuple, Protocol

from shutbox.play.setting import N_ as N_

END_OF_CONTEXT = "\x04"  # This is the separator in gettext's own files.


class Catalogue(Protocol):
    """This is the part of gettext's translations that the game uses."""

    def gettext(self, message: str, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...

    def ngettext(self, one: str, many: str, number: int, /) -> str: ...


class Words:
    """This translates messages into one language, which is English if there is no catalogue.

    An instance is always called `say`, as in say("Lid {lid}", lid=5).
    """

    def __init__(self, catalogue: Catalogue | None = None) -> None:
        self._catalogue = catalogue

    def __call__(self, message: str, /, **arguments: object) -> str:
        return self.template(message).format_map(arguments)

    def template(self, message: str) -> str:
        """Return the translated message, with its arguments still to be filled in."""
        context, _, text = message.rpartition(END_OF_CONTEXT)
        if not (self._catalogue and text):
            return text
        return self._catalogue.pgettext(context, text) if context else self._catalogue.gettext(text)

    def plural(self, one: str, many: str, number: int, /, **arguments: object) -> str:
        """Return the form for `number`, which fills `{count}` unless an argument does."""
        if self._catalogue:
            text = self._catalogue.ngettext(one, many, abs(number))
        else:
            text = one if abs(number) == 1 else many
        return text.format_map({"count": number} | arguments)


ENGLISH = Words()


def meaning(context: str, message: str) -> str:
    """Mark a message as `N_` does, with a context that tells translators which sense is meant."""
    return f"{context}{END_OF_CONTEXT}{message}"


class Plural(NamedTuple):
    one: str
    many: str


def plural(one: str, many: str) -> Plural:
    """Mark a message whose form depends on its argument `count`.

    The two forms may be alike in English, and still differ in another language.
    """
    return Plural(one, many)


Table = dict[str, str | Plural]  # A page's messages are listed by their ids.
TAG = meaning("this language's tag, which is also its file's name, such as pt-BR", "en")
OWN_NAME = meaning("this language's name in itself, such as Deutsch", "English")
