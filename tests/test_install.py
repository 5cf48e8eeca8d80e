"""What a user installs runs outside the checkout. Run with `make test-install`."""

import re
import subprocess
import sys
import urllib.request
from pathlib import Path

import pytest

pytestmark = pytest.mark.install
ROOT = Path(__file__).parents[1]


def a_wheel(folder):
    subprocess.run([sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", ROOT], cwd=folder)
    [wheel] = folder.glob("*.whl")
    return f"{wheel}[lgpio,rpigpio]"


def a_git_url(folder):
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [a_wheel, a_git_url])
def test_the_simulator_runs(source, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", tmp_path / "env"], check=True)
    scripts = tmp_path / "env" / ("Scripts" if sys.platform == "win32" else "bin")
    subprocess.run(
        [scripts / "pip", "install", "-q", "--prefer-binary", source(tmp_path)], check=True
    )
    command = [scripts / "shutbox", "sim", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as sim:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", sim.stdout.readline())[0]
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            assert b"Shut the Box" in direct.open(url).read()
            assert b"Records" in direct.open(f"{url}/records").read()
            assert b"class Box" in direct.open(f"{url}/static/box.js").read()
            assert b'"phase": "lobby"' in direct.open(f"{url}/api/status").read()
        finally:
            sim.terminate()
