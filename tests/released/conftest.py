import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from remote import RemoteBox

ROOT = Path(__file__).parents[2]


class Release:
    """This is a commit of this repository, installed in an environment of its own."""

    def __init__(self, commit, folder, exports):
        self.source, self.exports = folder / "source", exports
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, self.source], check=True)
        checkout = subprocess.run(["git", "-C", self.source, "checkout", "--quiet", commit])
        assert checkout.returncode == 0, f"this clone lacks {commit}: run 'git fetch --unshallow'"
        subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
        self.python = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        run(self.python, "-m", "pip", "install", "-q", "--prefer-binary", f"{self.source}[link]")
        where = run(self.python, "-c", "import shutbox; print(shutbox.__file__)")
        assert str(folder / "env") in where

    def shutbox(self, *arguments):
        """Run the release's command, and return what it prints."""
        return run(self.python, "-m", "shutbox_firmware", *arguments)

    def then_and_now(self, *arguments):
        """Return what Python prints for these arguments, with the release and with this version."""
        return [run(python, *arguments) for python in (self.python, sys.executable)]


def run(python, *arguments):
    return subprocess.check_output([python, "-I", *arguments], encoding="utf-8")


@pytest.fixture(scope="session")
def first_release(tmp_path_factory):
    return Release("aceedac", tmp_path_factory.mktemp("first"), ["/turns.csv"])


@pytest.fixture(scope="session")
def last_release(tmp_path_factory):
    return Release("e174044", tmp_path_factory.mktemp("last"), ["/turns.csv", "/tries.csv"])


@pytest.fixture(params=["first_release", "last_release"])
def release(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def released_box(settings_file):
    with ExitStack() as boxes:
        yield lambda release, text, state_dir, seed=1: boxes.enter_context(
            closing(RemoteBox(release.python, settings_file(text), state_dir, seed))
        )
