"""Spreads the reading of documents over processes, since the rules hold Python's lock."""

import multiprocessing
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")
MOST_WORKERS = 4
_AHEAD = 8
"""Tasks in hand for each worker. The executor's own map would read all the input at once."""


def cores() -> int:
    return min(MOST_WORKERS, multiprocessing.cpu_count())


def mapped(work: Callable[[Task], Result], tasks: Iterable[Task], workers: int) -> Iterator[Result]:
    """In order."""
    if workers < 2:
        yield from map(work, tasks)
        return
    with ProcessPoolExecutor(workers, initializer=_end_with_parent) as executor:
        running: deque[Future[Result]] = deque()
        for task in tasks:
            running.append(executor.submit(work, task))
            if len(running) >= _AHEAD * workers:
                yield running.popleft().result()
        yield from (future.result() for future in running)


def _end_with_parent() -> None:
    """A killed import leaves no worker behind, and Ctrl-C is the parent's to report."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            signal.raise_signal(signal.SIGTERM)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
