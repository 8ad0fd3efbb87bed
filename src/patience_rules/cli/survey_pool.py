"""The survey command's worker processes, which end when the command does."""

from __future__ import annotations

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from typing_extensions import override

from patience_rules import PatienceError

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_P = ParamSpec("_P")
_T = TypeVar("_T")
# Time for the pool to drop cancelled work, which Python 3.11 trips over if a worker dies first.
_GRACE_SECONDS = 0.25


class _Pool(ProcessPoolExecutor):
    """Starts its workers deaf to Ctrl-C, which could reach them while they are still importing."""

    if sys.platform != "win32":

        @override
        def submit(
            self, fn: Callable[_P, _T], /, *args: _P.args, **kwargs: _P.kwargs
        ) -> Future[_T]:
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
            try:
                return super().submit(fn, *args, **kwargs)
            finally:
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)


@contextmanager
def process_pool(jobs: int) -> Iterator[Executor]:
    """A pool that does not wait for running searches once the block is left."""
    context = multiprocessing.get_context("spawn")
    listener, lifeline = context.Pipe(duplex=False)
    pool = _Pool(jobs, context, initializer=_start_worker, initargs=(listener,))
    cut_off = threading.Timer(_GRACE_SECONDS, lifeline.close)
    with closing(listener), closing(lifeline):
        try:
            yield pool
        except BrokenExecutor:
            raise PatienceError("a worker process died: if memory ran out, lower --jobs") from None
        finally:
            cut_off.start()
            pool.shutdown(cancel_futures=True)
            cut_off.cancel()
            cut_off.join()


def _start_worker(listener: Connection) -> None:  # pragma: no cover - runs in the workers
    def exit_when_cut_off() -> None:
        with suppress(EOFError):
            listener.recv()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the command answers Ctrl-C, once
    threading.Thread(target=exit_when_cut_off, daemon=True).start()
