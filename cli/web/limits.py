"""How much the server takes. docs/reference/serving.md states each limit."""

import threading
import time
from collections import deque

UPLOAD_SIZE = 300_000_000
UPLOAD_FILES = 20_000
OFFICER_FORM_SIZE = 2_000_000
FORM_SIZE = 20_000  # of everybody else's forms, and of the API's requests
FORM_FIELDS = 20_000

FAILED_SIGN_INS = 20  # from one address, in a minute
PLAYER_FORMS = 60  # from one player, in a minute
UPLOADS = 60  # from one officer, in a minute
WINDOW = 60

_MOST_KEYS = 10_000


class RateLimit:
    """Allows each key so many events within a minute. Each worker counts by itself."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._times: dict[str, deque[float]] = {}
        self._lock = threading.Lock()

    def is_reached(self, key: str) -> bool:
        with self._lock:
            times = self._times.get(key, deque())
            return len(times) == self._most and times[0] > time.monotonic() - WINDOW

    def count(self, key: str) -> None:
        with self._lock:
            times = self._times.pop(key, deque(maxlen=self._most))
            times.append(time.monotonic())
            self._times[key] = times
            if len(self._times) > _MOST_KEYS:
                del self._times[next(iter(self._times))]
