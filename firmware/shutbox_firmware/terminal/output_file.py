"""The check that a command's --output destroys nothing but an earlier file of the same kind."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from shutbox_firmware.errors import BoxError
from shutbox_firmware.store import folder
from shutbox_firmware.store.census import census_of

_BYTES_TO_TELL_BY = 100


def check_may_replace(
    output: Path, state_dir: Path, kind: str, is_of_its_kind: Callable[[bytes], bool]
) -> None:
    place = output.resolve()
    is_the_boxs = ".db" in place.name or place.name in (folder.LOCK, folder.SCRATCH)
    if is_the_boxs and place.parent == state_dir.resolve():
        raise BoxError(f"{output} could be the store itself: choose another --output")
    if place.is_file():
        with place.open("rb") as file:
            start = file.read(_BYTES_TO_TELL_BY)
        if start and not is_of_its_kind(start):
            raise BoxError(
                f"{output} is not {kind}, so it is left as it is: choose another --output"
            )
        if start and _is_empty(state_dir):
            raise BoxError(f"the records in {state_dir} are empty, so {output} is left as it is")


def _is_empty(state_dir: Path) -> bool:
    with suppress(BoxError):  # The command itself says what is wrong with a store.
        return not any(vars(folder.ask(state_dir, census_of)).values())
    return False
