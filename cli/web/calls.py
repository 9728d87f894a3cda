"""A call of `Ledger` as data, so that it can be previewed, repeated, or run in another process.

Long work runs apart because Python's threads share one core: in the server's own process it would
hold up every reader. Run as a script, this module is that other process.
"""

import gc
import hashlib
import json
import pickle
import subprocess
import sys
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ledger import Ledger, LedgerError

Progress = Callable[[str, int, int], None]


class Call(NamedTuple):
    method: str
    arguments: tuple[object, ...]
    options: Mapping[str, object]

    def given(self, **more: object) -> "Call":
        return self._replace(options={**self.options, **more})

    def digest(self) -> str:
        """Return a short text that differs whenever the call does."""
        text = json.dumps(self, default=lambda data: hashlib.sha256(data).hexdigest())
        return hashlib.sha256(text.encode()).hexdigest()[:32]

    def run(self, ledger: Ledger) -> Any:
        return getattr(ledger, self.method)(*self.arguments, **self.options)

    def run_apart(self, opening: Mapping[str, object], progress: Progress) -> Any:
        """Run in a process of its own. `opening` holds the arguments of `Ledger`."""
        command = [sys.executable, "-P", "-m", "cli.web.calls"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin
            assert process.stdout
            pickle.dump((opening, tuple(self)), process.stdin)
            process.stdin.close()
            while (told := pickle.load(process.stdout))[0] == "progress":
                progress(*told[1])
        if told[0] == "error":
            raise told[1]
        return told[1]


def call(method: str, /, *arguments: object, **options: object) -> Call:
    return Call(method, arguments, options)


def _main() -> None:
    gc.disable()  # as on the command line
    channel, sys.stdout = sys.stdout.buffer, sys.stderr

    def tell(kind: str, value: object) -> None:
        pickle.dump((kind, value), channel)
        channel.flush()

    opening, asked = pickle.load(sys.stdin.buffer)
    try:
        ledger = Ledger(**opening, progress=lambda *state: tell("progress", state))
        tell("result", Call(*asked).run(ledger))
    except LedgerError as error:
        tell("error", error)


if __name__ == "__main__":
    _main()
