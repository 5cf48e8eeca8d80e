"""The rules of Shut the Box, and its exact odds. See docs/library.md.

There is no I/O, clock or randomness here: those are passed in. Only the names below are public.
"""

from typing import TYPE_CHECKING

from shutbox.moves import dice_counts, legal_moves, score
from shutbox.rules import Rules
from shutbox.simulate import play_turn

if TYPE_CHECKING:
    from shutbox.odds import Coach, Odds

__all__ = ["Coach", "Odds", "Rules", "dice_counts", "legal_moves", "play_turn", "score"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        """The odds are imported at their first use, since a box's first frame needs none."""
        if name not in ("Coach", "Odds", "odds"):
            raise AttributeError(f"module 'shutbox' has no attribute {name!r}")
        import shutbox.odds as odds

        return odds if name == "odds" else getattr(odds, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
