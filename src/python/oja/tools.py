"""Runs the `oja` command and the C compiler."""

import hashlib
import json
import os
import platform
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from .errors import OjaError

_NO_COMMAND = "install Node.js 20.19 or later, then run `npm ci && npm link` in a checkout of oja"
_NO_COMPILER = "install gcc or clang (`apt install gcc`, `xcode-select --install`), or name a C compiler in CC"


def derive(tape: Mapping[str, Any], options: Mapping[str, Any]) -> str:
    flags = [flag for key, value in options.items() for flag in _flags(key.replace("_", "-"), value)]
    return _run(["oja", "derive", "-", *flags], _NO_COMMAND, json.dumps(tape, separators=(",", ":")))


def library(tape: Mapping[str, Any], options: Mapping[str, Any]) -> Path:
    """The derived code as a shared library, from the cache if it is there."""
    native = "-mcpu=native" if platform.machine().lower() in ("arm64", "aarch64") else "-march=native"
    flags = ["-O2", native, "-fno-math-errno", "-DOJA_FORWARD", *shlex.split(os.environ.get("CFLAGS", ""))]
    compiler = [*shlex.split(os.environ.get("CC") or "cc"), *flags]
    # Its macros tell the compiler's version and the processor's instructions, which matters in a shared home folder.
    macros = _run([*compiler, "-dM", "-E", "-x", "c", "-"], _NO_COMPILER)
    version = _run(["oja", "--version"], _NO_COMMAND)
    content = [tape, options, version, compiler, sorted(macros.splitlines())]
    key = hashlib.sha256(json.dumps(content, sort_keys=True, default=_plain).encode()).hexdigest()[:32]
    path = _cache() / f"{key}{'.dll' if sys.platform == 'win32' else '.so'}"
    if not path.exists():
        code = derive(tape, options)
        # No other process may see half a file.
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            built = Path(folder, path.name)
            _run([*compiler, "-shared", "-fPIC", "-o", str(built), "-x", "c", "-", "-lm"], _NO_COMPILER, code)
            built.replace(path)
    return path


def _cache() -> Path:
    usual = {"darwin": "~/Library/Caches", "win32": "~/AppData/Local"}.get(sys.platform, "~/.cache")
    folder = Path(os.environ.get("XDG_CACHE_HOME") or usual, "oja").expanduser().absolute()
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    return folder


def _flags(key: str, value: Any) -> list[str]:
    if value is None:
        return []
    if isinstance(value, bool):
        return [f"--{key}" if value else f"--no-{key}"]
    if isinstance(value, Mapping):
        return [f"--{key}={name}={json.dumps(part, default=_plain)}" for name, part in value.items()]
    if isinstance(value, list | tuple):
        return [f"--{key}={','.join(map(str, value))}"]
    return [f"--{key}={value}"]


def _plain(value: Any) -> Any:
    """For JSON: a matrix of CasADi, an array of NumPy, or a symbol."""
    if hasattr(value, "nonzeros"):
        return value.nonzeros()
    return value.tolist() if hasattr(value, "tolist") else str(value)


def _run(command: Sequence[str], remedy: str, given: str = "") -> str:
    program = shutil.which(command[0])
    if program is None:
        raise OjaError(f"`{command[0]}` is not on the path: {remedy}")
    done = subprocess.run([program, *command[1:]], input=given, capture_output=True, encoding="utf-8", check=False)
    if done.returncode != 0:
        raise OjaError(done.stderr.strip()[-2000:] or f"`{command[0]}` ended with status {done.returncode}")
    sys.stderr.write(done.stderr)
    return done.stdout
