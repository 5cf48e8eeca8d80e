"""A box plays, and serves its status, with any features left off the end of the list."""

import subprocess
import sys
from pathlib import Path

import pytest

from playing import each, faults, play_round
from shutbox_firmware import features
from visiting import WEB, call

ALL = list(features.FEATURES)


@pytest.mark.parametrize("first_left_out", ALL)
def test_a_box_plays_without_a_feature_and_those_after_it(make_box, monkeypatch, first_left_out):
    """Without the first, the list is empty."""
    kept = ALL[: ALL.index(first_left_out)]
    monkeypatch.setattr(features, "FEATURES", kept)
    box = make_box(f"{WEB}[game]\nrounds = 1")
    box.choose("Sound")
    box.tap()
    play_round(box, 34, 43)
    box.power_cycle()
    assert (each(box, "total"), box.status()["winners"], faults(box)) == ([34, 43], [1], "")
    assert call(box, "/api/status") == (200, box.status())
    assert call(box, "/turns.csv")[0] == (200 if "records" in kept else 404)
    assert call(box, "/rules")[0] == 200
    assert call(box, "/")[0] < 500


WITH_NO_FOLDERS = """
import sys
from shutbox_firmware import features

for feature in features.FEATURES:
    sys.modules[f"{features.__name__}.{feature}"] = None  # Importing it now fails.
features.FEATURES.clear()

from shutbox_firmware.mock import MockBox
from visiting import call

with MockBox(sys.argv[1]) as box:
    box.tap()
    print(call(box, "/api/status")[1]["phase"])
"""


def test_a_box_with_no_features_imports_none_of_their_folders(settings_file):
    command = [sys.executable, "-c", WITH_NO_FOLDERS, settings_file(WEB)]
    assert subprocess.check_output(command, cwd=Path(__file__).parents[1], text=True) == "ready\n"
