"""The tests run the built command, and compile into a cache of their own."""

import os
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "src/python"))


@pytest.fixture(scope="session", autouse=True)
def command(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bin")
    (folder / "oja").write_text(f'#!/bin/sh\nexec node "{ROOT}/dist/src/cli/main.js" "$@"\n')
    (folder / "oja").chmod(0o755)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")
        patch.setenv("XDG_CACHE_HOME", str(folder / "cache"))
        patch.setenv("CFLAGS", "-O0 -std=c99 -pedantic -Wall -Wextra -Werror")
        yield
