"""Writing a file so that a failure loses nothing."""

from __future__ import annotations

import errno
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from patience_rules.formats.files import FilePath
from patience_rules.formats.held_files import once_free

_MOST_LINKS = 40
_ANY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def write_file(path: FilePath, text: str) -> None:
    """Write `text` as UTF-8. An ordinary file ends up either replaced or as it was."""
    try:
        if is_stream(path):
            with open_stream(path) as stream:
                stream.write(text.encode())
        else:
            _replace(Path(os.path.realpath(path)), text.encode())
    except OSError as error:
        if error.errno is None:
            raise
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def is_stream(path: FilePath) -> bool:
    """Whether a path names a device, a pipe or an open descriptor, which must not be replaced."""
    try:
        mode = Path(path).stat().st_mode
    except FileNotFoundError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode)) or descriptor_of(path) is not None


def open_stream(path: FilePath) -> BinaryIO:
    """Open a stream to write to. A descriptor goes on from where it stands."""
    descriptor = descriptor_of(path)
    return Path(path).open("wb") if descriptor is None else open(descriptor, "wb", closefd=False)


def descriptor_of(path: FilePath) -> int | None:
    """The descriptor that a path such as ``/dev/stdout`` leads to, if it leads to one."""
    step, descriptors = Path(path), os.path.realpath("/dev/fd")
    for _ in range(_MOST_LINKS):
        if step.name.isdecimal() and os.path.realpath(step.parent) == descriptors:
            return int(step.name)
        if not step.is_symlink():
            break
        step = step.parent / step.readlink()
    return None


def _replace(target: Path, data: bytes) -> None:
    old = target.stat() if target.exists() else None
    if old is not None and stat.S_ISDIR(old.st_mode):
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    # A rename asks nothing of the file, and `access` lets the superuser write any.
    if old is not None and not (old.st_mode & _ANY_WRITE and os.access(target, os.W_OK)):
        raise OSError(errno.EACCES, "The file is read-only")
    draft = target.parent / f".patience-{os.urandom(8).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            if old is not None:
                _copy_rights(old, file.fileno())
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        once_free(lambda: draft.replace(target))
    finally:
        with suppress(OSError):
            once_free(draft.unlink)
    _sync_folder(target.parent)


def _sync_folder(folder: Path) -> None:
    """Make a rename outlast a power cut, on the systems that can open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_rights(old: os.stat_result, descriptor: int) -> None:
    if sys.platform != "win32":
        # One at a time, since only the superuser may give a file away.
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.fchown(descriptor, owner, group)
        os.fchmod(descriptor, stat.S_IMODE(old.st_mode))
