"""The errors that a user is shown."""

from shutbox.wording.words import ENGLISH, Words


class BoxError(Exception):
    """The owner must put something right. One line says what is wrong and what to do."""


class TranslatableError(Exception):
    """An error that keeps its message and arguments apart, so that a page can translate it."""

    def __init__(self, message: str, **arguments: object) -> None:
        super().__init__(ENGLISH(message, **arguments))
        self.message, self.arguments = message, arguments

    def said(self, say: Words) -> str:
        arguments = {
            key: value.said(say) if isinstance(value, TranslatableError) else value
            for key, value in self.arguments.items()
        }
        return say(self.message, **arguments)


class Refused(TranslatableError, ValueError):
    """A request cannot be granted, and nothing has changed. A page answers it with 400."""
