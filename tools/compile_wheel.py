"""Make the compiled wheel from the pure one: ``compile_wheel.py dist/patience_rules-*-any.whl``.

It is the same wheel, with the modules below also as C extensions, which Python prefers. None of
them has a public name, so whatever a user calls, subclasses or inspects stays plain Python.
"""

import argparse
import subprocess
import sys
import sysconfig
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

from mypyc.build import mypycify
from setuptools import Distribution

HEADER = Path(__file__).resolve().with_name("whole_products.h")
# `budget` is left out on purpose: Python sees a Ctrl-C only while it runs code of its own.
COMPILED = {
    "model": "fields trusted changes",
    "rules/engine": "amended by_the_book foundation_takers lanes lister",
    "rules/parts/loops": "columns gaps groups pairs places",
    "analysis": "card_sets",
    "analysis/board": "building foundations piles prices protocol refereed stacks state stocks "
    "talons",
    "analysis/board/removal": "base one_pile pairs places shortages",
    "analysis/costs": "rows",
    "analysis/difficulty": "playouts",
    "analysis/hints": "look_ahead",
    "analysis/solver": "beam detours frontier places relaxation room sweep",
}


def compile_in_place(folder, scratch):
    """Add the extensions to the package that lies in `folder`."""
    files = [
        f"patience_rules/{package}/{name}.py"
        for package, names in COMPILED.items()
        for name in names.split()
    ]
    with chdir(folder):
        extensions = mypycify(
            [f"--cache-dir={scratch}/cache", *files],
            debug_level="0",
            group_name="patience_rules.compiled",
            target_dir=f"{scratch}/c",
        )
        for extension in extensions:
            first = "/FI" if sys.platform == "win32" else "-include"
            extension.extra_compile_args = [*extension.extra_compile_args, first, str(HEADER)]
        building = Distribution({"ext_modules": extensions}).get_command_obj("build_ext")
        building.build_lib, building.build_temp = ".", f"{scratch}/objects"
        building.ensure_finalized()
        building.run()


def run_wheel(*arguments):
    subprocess.run([sys.executable, "-m", "wheel", *map(str, arguments)], check=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("wheel", type=Path, help="the pure wheel; the other is put beside it")
    pure = parser.parse_args().wheel.resolve()
    python = f"cp{sysconfig.get_config_var('py_version_nodot')}"
    platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
    with TemporaryDirectory() as scratch:
        run_wheel("unpack", pure, "--dest", f"{scratch}/wheel")
        (folder,) = Path(scratch, "wheel").iterdir()
        compile_in_place(folder, scratch)
        (facts,) = folder.glob("*.dist-info/WHEEL")
        text = facts.read_text().replace("py3-none-any", f"{python}-{python}-{platform}")
        facts.write_text(text.replace("Root-Is-Purelib: true", "Root-Is-Purelib: false"))
        run_wheel("pack", folder, "--dest-dir", pure.parent)


if __name__ == "__main__":
    main()
