"""The project's checks and measurements. ``nox -l`` lists them."""

import json
import re
import shutil
import subprocess
import tarfile
from collections import Counter
from pathlib import Path

import nox

nox.needs_version = ">=2025.2.9"
nox.options.sessions = ["lint", "types", "tests"]

PROJECT = nox.project.load_toml("pyproject.toml")
PYTHONS = nox.project.python_versions(PROJECT)
PLUGIN = "docs/examples/house-games"
WEB = "docs/examples/browser-game"
SITE = "build/browser-game"
USER_CODE = [
    WEB,
    f"{PLUGIN}/src",
    "docs/examples/desktop_game.py",
    "docs/examples/gym_environment.py",
    "tests/project/typed_program.py",
]
COMPILED_TESTS = ["tests/project/test_builds.py", "tests/model", "tests/rules", "tests/solver"]
MUTATION_FLOOR = 0.9
STRENGTHS = ["difficulty", "hints", "solver", "tricks", "winnability"]


def install(session, group, *more):
    session.install("-q", *nox.project.dependency_groups(PROJECT, group), *more)


def scratch(session):
    folder = Path(session.create_tmp()).resolve() / "scratch"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    return folder


def run_tests(session, *arguments):
    session.run("pytest", "-q", "-n", "auto", *arguments, *session.posargs)


@nox.session
def lint(session):
    """Check the style, and that the layers hold."""
    install(session, "lint", "-e", ".")
    session.run("ruff", "check", ".")
    session.run("ruff", "format", "--check", ".")
    session.run("lint-imports")


@nox.session
def types(session):
    """Check the types of the source, and of a user's program and variants."""
    install(session, "types", ".")
    session.run("mypy", "--strict", "src")
    session.run("mypy", "--strict", *USER_CODE)
    session.run("pyright", "--pythonpath", shutil.which("python", path=session.bin), *USER_CODE)


@nox.session
def tests(session):
    """Run the quick tests, and the examples in the docs."""
    install(session, "test", "-e", ".")
    run_tests(session, "-m", "not long")


@nox.session
def long(session):
    """Run the tests that `tests` leaves out."""
    install(session, "test", "-e", ".")
    run_tests(session, "-m", "long")


@nox.session(python=PYTHONS)
def pythons(session):
    """Run the tests on each supported Python."""
    install(session, "test", ".")
    run_tests(session)


@nox.session(python=[PYTHONS[0], PYTHONS[-1]])
def lowest(session):
    """Run the tests with the lowest declared versions, on the oldest Python and the newest."""
    extras = PROJECT["project"]["optional-dependencies"].values()
    declared = [*PROJECT["project"]["dependencies"], *(each for extra in extras for each in extra)]
    install(session, "test", ".", *(each.replace(">=", "==") for each in declared))
    run_tests(session)


@nox.session
def docs(session):
    """Build the manual into build/docs, with any warning as an error."""
    install(session, "docs", ".")
    session.run("sphinx-build", "-q", "-E", "-W", "--keep-going", "docs", "build/docs")


@nox.session
def words(session):
    """Update and compile the catalogues, and write the games' pages. `-- de` adds a language."""
    session.install("-q", "babel", "-e", ".")
    session.run("python", "tools/catalogues.py", *session.posargs)
    session.run("python", "docs/make_pages.py")


@nox.session
def plugin(session):
    """Install the example plug-in, and use its games through the kit and the command."""
    session.install("-q", ".[testing]", f"./{PLUGIN}")
    folder = scratch(session)
    for key in ("chameleon", "dead-king-golf", "carpet"):
        session.run("python", "-c", f"import patience_rules.testing as t; t.check_variant({key!r})")
        play(session, key, "--seed", "1", "--save", folder / key, typed="hint auto draw")
        result = session.run("patience-rules", "verify", folder / key, silent=True)
        if not re.search(r"playing: score \d+, [1-9]", result):
            session.error(f"{key} was not restored: {result}")


def play(session, *arguments, typed):
    command = [shutil.which("patience-rules", path=session.bin), "play", *map(str, arguments)]
    return subprocess.run(
        command, input=typed, check=True, stdout=subprocess.PIPE, text=True
    ).stdout


def build_wheels(session):
    """Fill dist/, and give the paths of the pure wheel and the compiled one."""
    install(session, "wheels", *PROJECT["project"]["dependencies"])
    shutil.rmtree("dist", ignore_errors=True)
    session.run("python", "-m", "build", silent=True)
    (pure,) = Path("dist").glob("*.whl")
    session.run("python", "tools/compile_wheel.py", pure, silent=True)
    session.run("twine", "check", "--strict", *Path("dist").iterdir())
    (compiled,) = {*Path("dist").glob("*.whl")} - {pure}
    return pure, compiled


def install_wheel(session, wheel):
    session.install("-q", "--force-reinstall", "--no-deps", str(wheel))
    session.run("patience-rules", "--version")


@nox.session
def wheels(session):
    """Build the sdist, the pure wheel and the compiled one into dist/. It needs a C compiler."""
    build_wheels(session)


@nox.session
def compiled(session):
    """Run all the tests against the compiled wheel."""
    install(session, "test")
    install_wheel(session, build_wheels(session)[1])
    run_tests(session)


@nox.session
def package(session):
    """Build both wheels and play with each, and run some quick tests against the compiled one."""
    for wheel in build_wheels(session):
        install_wheel(session, wheel)
        use_the_command(session)
    install(session, "test")
    run_tests(session, *COMPILED_TESTS)


def use_the_command(session):
    read = "import importlib.metadata as m; print(m.metadata('patience-rules')['Description'])"
    if broken := re.findall(
        r"\]\((?!https://).*?\)", session.run("python", "-c", read, silent=True)
    ):
        session.error(f"these links would be broken on PyPI: {broken}")
    key, seed, line = Path("tests/data/winning-lines.txt").read_text().split("\n")[0].split(" ", 2)
    if "You have won!" not in play(session, key, "--seed", seed, typed=line):
        session.error("the winning line did not win")
    rules = session.run("patience-rules", "rules", "spider-4", "--language", "sv", silent=True)
    if "talongen" not in rules:
        session.error("the wheel has no Swedish")
    folder = scratch(session)
    for key, *deal in (
        ("klondike", "--seed", 1),
        ("freecell", "--pysol", "ms1"),
        ("canfield", "--seed", 1),
        ("klondike+draw-3+passes-3", "--seed", 1),
        ("freecell+cells-2", "--pysol", "ms617"),
    ):
        move = "t1-c" if key.startswith("freecell") else "draw"
        play(session, key, *deal, "--save", folder / key, typed=move)
        if ", 2 moves" not in play(session, "--save", folder / key, typed="undo"):
            session.error(f"{key} was not resumed")
        if "hint: " not in play(session, "--save", folder / key, typed="hint"):
            session.error(f"{key} gave no hint")
        session.run(
            "patience-rules", "solve", "--save", folder / key, "--max-nodes", "5000", silent=True
        )


@nox.session
def sdist(session):
    """Run the tests from the unpacked sdist."""
    folder = scratch(session)
    session.install("-q", "build")
    session.run("python", "-m", "build", "--sdist", "--outdir", folder, silent=True)
    with tarfile.open(next(folder.iterdir())) as archive:
        archive.extractall(folder, filter="data")
    session.chdir(next(path for path in folder.iterdir() if path.is_dir()))
    install(session, "test", ".")
    run_tests(session)


@nox.session
def games(session):
    """Check every built-in game in depth. `-- N` goes N times as deep as the tests do."""
    install(session, "test", "-e", ".")
    depth = {"PATIENCE_DEPTH": session.posargs[0] if session.posargs else "10"}
    session.run("pytest", "-q", "-n", "auto", "-k", "every_game", env=depth)


@nox.session
def fuzz(session):
    """Fuzz every parser at length. `-- N` sets the number of examples for each."""
    install(session, "test", "-e", ".")
    examples = {"PATIENCE_FUZZ_EXAMPLES": session.posargs[0] if session.posargs else "10000"}
    session.run("pytest", "-q", "-n", "auto", "tests/formats/test_fuzzing.py", env=examples)


@nox.session
def programs(session):
    """Trade boards and solutions with fc-solve and pysol_cards. `-- N` sets the deals of a game."""
    if not shutil.which("fc-solve"):
        session.error("fc-solve is not on PATH: Debian has it in freecell-solver-bin")
    install(session, "test", "-e", ".", "pysol_cards")
    depth = {
        "PATIENCE_PROGRAM_DEALS": session.posargs[0] if session.posargs else "100",
        "PATIENCE_PROGRAM_NODES": "200000",
    }
    session.run("pytest", "-q", "-n", "auto", "tests/formats/test_real_programs.py", env=depth)


@nox.session
def dask(session):
    """Run a survey on a local Dask cluster."""
    install(session, "test", "-e", ".", "dask[distributed]")
    session.run("pytest", "-q", "tests/solver/test_dask.py")


@nox.session
def pyodide(session):
    """Make and free the longest games under Pyodide, whose stack is small. It needs Node."""
    folder, checks = scratch(session), Path("tests/pyodide").resolve()
    session.install("-q", "--target", str(folder / "packages"), ".")
    session.chdir(folder)
    session.run("npm", "install", "--silent", "--prefix", ".", "pyodide", external=True)
    session.run(
        "node", checks / "run.mjs", folder / "packages", checks / "long_game.py", external=True
    )


def build_site(session):
    shutil.rmtree(SITE, ignore_errors=True)
    session.run("python", f"{WEB}/build_site.py", SITE)


@nox.session(venv_backend="venv")  # the build needs pip
def web(session):
    """Build the game in the browser, and serve it on loopback. `-- --port N` picks the port."""
    session.install("-q", "-e", ".")
    build_site(session)
    session.run("python", f"{WEB}/serve_site.py", SITE, *session.posargs)


@nox.session(venv_backend="venv")
def browser(session):
    """Build the game in the browser, and play it with Playwright. `-- --firefox` for Firefox."""
    install(session, "browser", "-e", ".")
    build_site(session)
    limit = ["--timeout=900", "--timeout-method=thread"]  # Playwright's evaluate may wait for ever
    session.run(
        "pytest", "-v", *limit, "--confcutdir=tests/browser", "tests/browser", *session.posargs
    )


@nox.session
def mutation(session):
    """List the mutants of the core that the tests miss. `-- "*7"` tries about one in ten."""
    install(session, "test", "mutmut", *PROJECT["project"]["dependencies"])
    folder = scratch(session)
    for name in ("src", "tests", "docs"):
        shutil.copytree(name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(name, folder)
    session.chdir(folder)
    session.run("mutmut", "run", *session.posargs, silent=True)
    results = session.run("mutmut", "results", silent=True).splitlines()
    session.log("\n".join(line for line in results if not line.endswith("not checked")))
    session.run("mutmut", "export-cicd-stats", silent=True)
    counts = Counter(json.loads(Path("mutants/mutmut-cicd-stats.json").read_text()))
    killed = counts["killed"] + counts["timeout"]
    tried = counts["total"] - sum(line.endswith("not checked") for line in results)
    session.log(f"killed {killed} of {tried} tried, out of {counts['total']}")
    session.log(f"see one with 'mutmut show' in {folder}")
    if killed < MUTATION_FLOOR * tried:
        session.error(f"fewer than {MUTATION_FLOOR:.0%} were killed")


@nox.session
def speed(session):
    """Measure both builds beside python-chess and soliterm."""
    session.install("-q", "chess", "soliterm==1.2.0")
    for wheel in build_wheels(session):
        install_wheel(session, wheel)
        session.run("python", "benchmarks/speed.py", *session.posargs)


@nox.session
@nox.parametrize("script", STRENGTHS, ids=STRENGTHS)
def strength(session, script):
    """Measure how many games the hints or the solver win."""
    session.install("-q", ".")
    session.run("python", f"benchmarks/{script}.py", *session.posargs)


@nox.session
def fit(session):
    """Fit the weights of the solver or the hints: `-- solver cells`, or `-- --help`."""
    session.install("-q", "cma", "-e", ".")
    session.run("python", "tools/fit_weights.py", *session.posargs)
