"""The examples that need Python or Eigen. A `text` block that follows an example holds lines of its output."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def examples(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", (ROOT / page).read_text(), re.M | re.S)


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


@pytest.mark.parametrize(("code", "output"), examples("docs/python.md", "python"), ids=lambda text: text[:16])
def test_python_examples(code, output, capsys):
    exec(code, {})
    assert output in capsys.readouterr().out


def test_eigen_example(tmp_path):
    for code, _ in examples("docs/engineers.md", "sh"):
        if "cat > arm.js" in code or "--out arm-hessian.c" in code:
            run("sh", "-ec", code, cwd=tmp_path)
    [(code, output)] = examples("docs/engineers.md", "cpp")
    (tmp_path / "main.cpp").write_text(code)
    run("c++", "-isystem", f"{sys.prefix}/include/eigen3", "main.cpp", "-o", "main", cwd=tmp_path)
    assert run("./main", cwd=tmp_path) == output


def test_the_package_installs_and_imports_no_library(tmp_path):
    shutil.copytree(ROOT / "src/python", tmp_path / "source")
    offline = ["--no-index", "--no-build-isolation", "--no-compile", "--quiet"]
    run(sys.executable, "-m", "pip", "install", *offline, "--target", "site", "./source", cwd=tmp_path)
    script = "import oja, sys; print(oja.__file__, {'casadi', 'jax', 'numpy', 'sympy'} & set(sys.modules))"
    assert run(sys.executable, "-c", script, cwd=tmp_path / "site") == f"{tmp_path}/site/oja/__init__.py set()\n"
    assert (tmp_path / "site/oja/py.typed").exists()
