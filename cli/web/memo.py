"""Doing a piece of work once, however many threads ask for it."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, TypeVar

T = TypeVar("T")


class RecentResults:
    """Keeps the latest results by key. Whoever asks while one is being made waits for it."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._results: dict[Hashable, Future[Any]] = {}
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        """Return the result for a key. A failure is shared with those waiting, and not kept."""
        own: Future[T] = Future()
        with self._lock:
            result: Future[T] = self._results.pop(key, own)
            self._results[key] = result
            if len(self._results) > self._most:
                del self._results[next(iter(self._results))]
        if result is own:
            try:
                own.set_result(make())
            except BaseException as error:
                with self._lock:
                    self._results.pop(key, None)
                own.set_exception(error)
        return result.result()
