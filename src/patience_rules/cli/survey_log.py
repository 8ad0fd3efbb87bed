"""A survey's results as JSON Lines, which a later run can carry on from."""

from __future__ import annotations

import json
from pathlib import Path

from patience_rules import FormatError, Solution, Verdict
from patience_rules.errors import quoted
from patience_rules.formats.files import as_text
from patience_rules.formats.json_text import as_int, as_object, as_str, at, read_json

_RESULT_KEYS = ("seed", "verdict", "nodes", "moves")
_LINE_START = b'{"key": '


class SurveyLog:
    """A file with a line for each deal, all of one variant at one budget."""

    def __init__(self, path: str, key: str, max_nodes: int | None, timeout: float | None) -> None:
        self._path = Path(path)
        self._settings = {"key": key, "max_nodes": max_nodes, "timeout": timeout}

    def resume(self) -> dict[int, Verdict]:
        """The verdicts so far. It makes the file, or drops a last line that was cut short."""
        verdicts = {}
        if self._path.exists() and not self._path.is_file():
            raise FormatError(f"{self._path}: a survey's output must be an ordinary file")
        with self._path.open("a+b") as file:
            file.seek(0)
            for number, line in enumerate(file, start=1):
                is_whole = line.endswith(b"\n")
                if not is_whole and _LINE_START.startswith(line[: len(_LINE_START)]):
                    file.truncate(file.tell() - len(line))
                    break
                if line.strip():
                    with at(f"{self._path}, line {number}"):
                        seed, verdict = self._read(line)
                    verdicts[seed] = verdict
                if not is_whole:
                    file.write(b"\n")
        return verdicts

    def add(self, seed: int, solution: Solution) -> None:
        """Write one deal's line, at once."""
        result = (seed, solution.verdict, solution.nodes, " ".join(map(str, solution.moves)))
        record = self._settings | dict(zip(_RESULT_KEYS, result, strict=True))
        with self._path.open("ab") as file:
            file.write(f"{json.dumps(record)}\n".encode())

    def _read(self, line: bytes) -> tuple[int, Verdict]:
        with at("not a survey's result"):
            record = as_object(read_json(as_text(line)), [*self._settings, *_RESULT_KEYS])
        for name, wanted in self._settings.items():
            if record[name] != wanted:
                raise FormatError(
                    f"it is from another survey, whose {name} is {json.dumps(record[name])[:60]} "
                    f"and not {json.dumps(wanted)}: use the same settings, or another file"
                )
        verdict = as_str(record["verdict"])
        if verdict not in tuple(Verdict):
            raise FormatError(f"{quoted(verdict)} is not a verdict")
        return as_int(record["seed"]), Verdict(verdict)
