"""The entry point: how the process starts, hears Ctrl-C, and ends."""

import gc
import os
import signal
import sys

from cli import terminal


def main() -> None:
    gc.disable()  # one short command, whose memory goes back whole when it ends
    os.environ["PYDANTIC_DISABLE_PLUGINS"] = "__all__"  # or it searches every installed package
    terminal.prepare()
    heard: list[int] = []

    def interrupt(number: int, _frame: object) -> None:
        heard.append(number)
        raise KeyboardInterrupt

    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        from cli.main import run  # slow enough to load that a Ctrl-C may fall here

        code = run(sys.argv[1:])
        signal.signal(signal.SIGINT, signal.SIG_IGN)
    except BaseException as error:
        if heard:  # a library that is interrupted while it loads may raise anything
            terminal.err(terminal.INTERRUPTED)
            code = 130
        elif isinstance(error, OSError) and not error.filename:  # the help is printed by Typer
            terminal.give_up(sys.stdout, error)
            code = 1
        elif isinstance(error, OSError):
            terminal.err(f"{error.filename} cannot be used: {error.strerror}.")
            code = 1
        else:
            raise
    if failure := terminal.finish():
        done = " The command itself was carried out." * (not code)
        terminal.err(f"The output cannot be written: {failure.strerror}.{done}")
        code = code or 1
    gc.freeze()
    sys.exit(code)
