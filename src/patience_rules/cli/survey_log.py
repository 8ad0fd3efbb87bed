"""A survey's results as JSON Lines, which a later run can carry on from."""

from __future__ import annotations

import json
import re
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from patience_rules import FormatError, Solution, Variant, Verdict
from patience_rules.cli.locks import locked
from patience_rules.cli.terminal import complain
from patience_rules.errors import quoted
from patience_rules.formats.files import MAX_LINE, as_text
from patience_rules.formats.held_files import once_free
from patience_rules.formats.json_text import as_int, as_object, as_str, at, read_json
from patience_rules.formats.migration import is_built_in_if_unmarked, lifted_key
from patience_rules.formats.writing import descriptor_of, is_stream, open_stream
from patience_rules.variants.built_in import is_built_in

_MARK = "built_in"
_RESULT_KEYS = ("seed", "verdict", "nodes", "moves")
_KEYS = ("key", "max_nodes", "timeout", *_RESULT_KEYS)
# What follows the settings on a line, and an example of it.
_RESULT = re.compile(rb'"seed": \d+, "verdict": "[a-z]+", "nodes": \d+, "moves": "[\w -]*+"\}')
_SOME_RESULT = b'"seed": 0, "verdict": "won", "nodes": 0, "moves": ""}'


class SurveyLog:
    """A file with a line for each deal, all of one variant at one budget.

    Until it is closed, any other survey waits for the file. A device or a pipe is only written.
    """

    def __init__(
        self,
        path: str,
        variant: Variant,
        max_nodes: int | None,
        timeout: float | None,
    ) -> None:
        self._path = Path(path)
        self._variant, key, built_in = variant, variant.key, is_built_in(variant)
        mark = {} if built_in == is_built_in_if_unmarked(key) else {_MARK: built_in}
        self._settings = {"key": key, **mark, "max_nodes": max_nodes, "timeout": timeout}
        if self._path.is_dir():
            raise FormatError(f"{path}: a survey's output must be an ordinary file, or a stream")
        # Standard output may lead to a file, but that gets more than results.
        self._resumes = not is_stream(path) or (
            self._path.is_file() and descriptor_of(path) not in (1, 2)
        )
        waiting = partial(complain, f"waiting for another survey, which is writing to {path}")
        with ExitStack() as held:
            if self._resumes:
                held.enter_context(locked(self._path, on_wait=waiting))
            self._file = held.enter_context(
                once_free(lambda: self._path.open("a+b")) if self._resumes else open_stream(path)
            )
            self._held = held.pop_all()

    def close(self) -> None:
        """Let go of the file."""
        self._held.close()

    def resume(self) -> dict[int, Verdict]:
        """The verdicts so far. It drops a last line of this survey's that was cut short."""
        verdicts: dict[int, Verdict] = {}
        if not self._resumes:
            return verdicts
        file = self._file
        file.seek(0)
        for number, line in enumerate(iter(partial(file.readline, MAX_LINE + 1), b""), start=1):
            with at(f"{self._path}, line {number}"):
                is_whole = line.endswith(b"\n")
                if len(line) - is_whole > MAX_LINE:
                    raise FormatError(f"it is longer than the limit, {MAX_LINE:,} bytes")
                if not is_whole and self._was_cut_short(line, follows_results=bool(verdicts)):
                    file.truncate(file.tell() - len(line))
                    break
                if line.strip():
                    seed, verdict = self._read(line)
                    verdicts[seed] = verdict
            if not is_whole:
                file.write(b"\n")
        file.flush()
        return verdicts

    def add(self, seed: int, solution: Solution) -> None:
        """Write one deal's line, at once."""
        result = (seed, solution.verdict, solution.nodes, " ".join(map(str, solution.moves)))
        record = self._settings | dict(zip(_RESULT_KEYS, result, strict=True))
        self._file.write(f"{json.dumps(record)}\n".encode())
        self._file.flush()

    def _was_cut_short(self, line: bytes, *, follows_results: bool) -> bool:
        """Whether `line` is provably the start, and no more, of one that `add` writes."""
        settings = json.dumps(self._settings).removesuffix("}").encode() + b", "
        if not line.startswith(settings):
            return follows_results and settings.startswith(line)
        result = line.removeprefix(settings)
        endings = (_SOME_RESULT[start:] for start in range(len(_SOME_RESULT)))
        return any(_RESULT.fullmatch(result + ending) for ending in endings)

    def _read(self, line: bytes) -> tuple[int, Verdict]:
        with at("not a survey's result"):
            if b"\0" in line:
                raise FormatError("it is not UTF-8 text, so lines cannot be added to it")
            record = as_object(read_json(as_text(line)), _KEYS, [_MARK])
            built_in = is_built_in(self._variant)
            record["key"] = lifted_key(as_str(record["key"]), self._variant, built_in=built_in)
        for name in ("key", _MARK, "max_nodes", "timeout"):
            if (found := record.get(name)) != (wanted := self._settings.get(name)):
                raise FormatError(
                    f"it is from another survey, whose {name} is {json.dumps(found)[:60]} "
                    f"and not {json.dumps(wanted)}: use the same settings, or another file"
                )
        verdict = as_str(record["verdict"])
        if verdict not in tuple(Verdict):
            raise FormatError(f"{quoted(verdict)} is not a verdict")
        return as_int(record["seed"]), Verdict(verdict)
