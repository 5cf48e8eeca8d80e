import ast
from pathlib import Path

import pytest

import shutbox
import shutbox_firmware

PURE = {
    "array", "collections", "contextlib", "dataclasses", "fractions", "functools", "hashlib",
    "itertools", "math", "operator", "re", "shutbox", "typing", "unicodedata",
}  # fmt: skip


def test_the_core_imports_nothing_that_touches_the_world():
    imported = set()
    for path in Path(shutbox.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                imported.add(node.module)
    assert "shutbox.rules" in imported
    assert {name.split(".")[0] for name in imported} <= PURE


@pytest.mark.parametrize("package", [shutbox, shutbox_firmware], ids=lambda p: p.__name__)
def test_a_package_root_holds_at_most_eight_files(package):
    assert sum(path.is_file() for path in Path(package.__file__).parent.iterdir()) <= 8
