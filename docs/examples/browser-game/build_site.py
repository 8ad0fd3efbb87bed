"""Put the page, the wheels and Pyodide in one folder: ``python build_site.py FOLDER``.

It needs npm, and patience_rules installed from this clone.
"""

import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from patience_rules import Words

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parents[2]
PYODIDE_SCRIPTS = ["pyodide.mjs", "pyodide.asm.mjs"]
PYODIDE_DATA = ["pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json"]


def add_pyodide(folder: Path) -> None:
    if (npm := shutil.which("npm")) is None:
        sys.exit("Pyodide comes from npm, which is not on PATH: install Node.js")
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        shutil.copy(HERE / "package.json", scratch)
        options = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"]
        subprocess.run([npm, "install", *options], cwd=scratch, check=True)
        for name in PYODIDE_SCRIPTS + PYODIDE_DATA:
            shutil.copy(Path(scratch, "node_modules", "pyodide", name), folder)


def add_wheels(folder: Path) -> list[Path]:
    folder.mkdir(exist_ok=True)
    with TemporaryDirectory() as scratch:
        subprocess.run(
            [sys.executable, "-m", "pip", "wheel", "-q", "-w", scratch, PROJECT], check=True
        )
        return [Path(shutil.copy(wheel, folder)) for wheel in sorted(Path(scratch).iterdir())]


def build(site: Path) -> None:
    ignored = shutil.ignore_patterns("__pycache__")
    shutil.copytree(HERE / "page", site, dirs_exist_ok=True, ignore=ignored)
    add_pyodide(site / "pyodide")
    wheels = add_wheels(site / "wheels")
    fetched = [*wheels, *(site / "pyodide" / name for name in PYODIDE_DATA)]
    contents = {
        "wheels": [wheel.relative_to(site).as_posix() for wheel in wheels],
        "bytes": sum(path.stat().st_size for path in fetched),
        # The page has to speak before Python has loaded.
        "languages": {
            code: {"name": name, "labels": Words(language=code).labels()}
            for code, name in Words.languages().items()
        },
    }
    (site / "contents.json").write_text(json.dumps(contents), encoding="utf-8")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    build(Path(sys.argv[1]))
