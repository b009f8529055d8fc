"""The command line: parse the call, hand it to its command, and turn trouble into exit codes."""

import argparse
import importlib
import io
import math
import os
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

from judge import SetupError, screen

STOP_SIGNALS = signal.SIGINT, signal.SIGTERM, signal.SIGHUP
COMMANDS = {
    "run": "judge a program on the pairs (the default command)",
    "add": "check an input, answer it, store the pair and judge it",
    "stress": "try generated cases against the reference; shrink and save a failure",
    "show": "draw the cases of a pair",
    "verify": "prove the test data",
    "rehearse": "run the submissions as an online judge will",
    "bench": "time the engines, any PEER_<PROBLEM> command, and the judge itself",
}


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise ValueError(text)
    return float(text)


def count(text: str) -> int:
    positive(text)
    return int(text)


def file(text: str) -> Path:
    return Path(os.path.expanduser(text))


def assignment(text: str) -> tuple[str, str]:
    name, value = text.split("=", 1)
    return name, value


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(prog="judge", description="A small judge for testcases/.")
    commands = top.add_subparsers(dest="command", metavar="COMMAND")
    run, add, stress, show, verify, rehearse, bench = (
        commands.add_parser(name, help=text, description=text, allow_abbrev=False)
        for name, text in COMMANDS.items()
    )
    for command in run, verify, rehearse, bench:
        command.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    for command in add, stress, show:
        command.add_argument("problem", metavar="PROBLEM")
    for command in run, stress:
        which = command.add_mutually_exclusive_group()
        which.add_argument("--solution", type=file, metavar="FILE", help="Python, C or C++")
        which.add_argument("--cmd", metavar="COMMAND", help="any other program")

    run.add_argument("--case", metavar="GLOB", help="a pair's name or folder, or a pattern")
    run.add_argument("--time-limit", type=positive, metavar="SECONDS", help="of CPU time")
    run.add_argument("--memory-limit", type=positive, metavar="MB", help="of resident memory")
    run.add_argument("--compare", metavar="lines|tokens|exact", help="default: lines")
    run.add_argument("--env", type=assignment, action="append", metavar="NAME=VALUE")
    run.add_argument("-j", dest="jobs", type=count, metavar="N", help="cases at once")
    run.add_argument("--json", type=file, metavar="FILE", help="also write a report here")
    add.add_argument("name", metavar="NAME", help="such as big, or edge/big")
    add.add_argument("--input", type=file, metavar="FILE", help="default: stdin")
    add.add_argument("--output", type=file, metavar="FILE", help="default: the reference's answer")
    stress.add_argument("--seconds", type=positive, default=10, metavar="S", help="default: 10")
    stress.add_argument("--seed", type=int, metavar="N", help="default: a new one")
    show.add_argument("case", metavar="CASE", help="a pair's name; NAME:37 is its 37th case")
    show.add_argument("--svg", type=file, metavar="FILE", help="also save the first picture")
    verify.add_argument("--write", action="store_true", help="first add missing generated pairs")
    bench.add_argument("--sizes", type=count, nargs="+", default=[1, 1000, 20_000, 200_000])
    return top


def stop(number: int, _frame: object) -> None:
    """Unwind, so that programs are ended and files tidied; a second signal cannot disturb that."""
    for each in STOP_SIGNALS:
        signal.signal(each, lambda *_: None)
    raise KeyboardInterrupt(number)


def dispatch(words: list[str]) -> int:
    if not words or words[0] not in (*COMMANDS, "-h", "--help"):
        words.insert(0, "run")
    arguments = vars(parser().parse_args(words))
    command = arguments.pop("command")
    if command == "run":
        arguments["env"] = dict(arguments["env"] or ())
        given = {
            key: arguments.pop(key) for key in ("time_limit", "memory_limit", "compare", "env")
        }
        arguments["overrides"] = {key: value for key, value in given.items() if value}
    status: int = importlib.import_module(f"judge.commands.{command}").main(**arguments)
    return status


def main(argv: Sequence[str] | None = None) -> int:
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:  # or a file would pass for stdin
        pass
    os.close(spare)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        for number in STOP_SIGNALS:
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                signal.signal(number, stop)
        return dispatch(list(sys.argv[1:] if argv is None else argv))
    except KeyboardInterrupt as interrupt:
        return 128 + int(interrupt.args[0] if interrupt.args else signal.SIGINT)
    except BrokenPipeError:  # as in `judge | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except SetupError as error:
        screen.complain(str(error))
    except OSError as error:
        path = error.filename2 or error.filename
        screen.complain(f"{path}: {error.strerror}" if path else str(error))
    return 2
