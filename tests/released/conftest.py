import subprocess
import sys
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from remote import RemoteBox

ROOT = Path(__file__).parents[2]
RELEASES = ["aceedac"]  # one commit for each format of the store or of the link


class Release:
    """That commit of this repository, installed in an environment of its own."""

    def __init__(self, commit, folder):
        self.commit, self.source = commit, folder / "source"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, self.source], check=True)
        checkout = subprocess.run(["git", "-C", self.source, "checkout", "--quiet", commit])
        assert checkout.returncode == 0, f"this clone lacks {commit}: run 'git fetch --unshallow'"
        subprocess.run([sys.executable, "-m", "venv", folder / "env"], check=True)
        self.python = folder / "env" / ("Scripts" if sys.platform == "win32" else "bin") / "python"
        run(self.python, "-m", "pip", "install", "-q", "--prefer-binary", f"{self.source}[link]")
        where = run(self.python, "-c", "import shutbox; print(shutbox.__file__)")
        assert str(folder / "env") in where


def run(python, *arguments):
    return subprocess.check_output([python, "-I", *arguments], encoding="utf-8")


@pytest.fixture(scope="session", params=RELEASES)
def release(request, tmp_path_factory):
    return Release(request.param, tmp_path_factory.mktemp(request.param))


@pytest.fixture
def then_and_now(release):
    """What Python prints for these arguments: with the release, and with this version."""
    return lambda *arguments: [run(p, *arguments) for p in (release.python, sys.executable)]


@pytest.fixture
def released_box(release, settings_file):
    with ExitStack() as boxes:
        yield lambda text, state_dir, seed=1: boxes.enter_context(
            closing(RemoteBox(release.python, settings_file(text), state_dir, seed))
        )
