"""Run a program on some bytes, under limits. No other module of the judge starts a process."""

import marshal
import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, TypeVar

from judge.problem.settings import MB, Settings

Item = TypeVar("Item")
Result = TypeVar("Result")
LAUNCHER = [sys.executable, "-I", "-S", str(Path(__file__).with_name("launcher.py"))]
WATCHES_LIVE = Path(f"/proc/self/task/{os.getpid()}/children").exists()


@dataclass(frozen=True)
class Program:
    argv: tuple[str, ...]  # the first is a path: PATH is not searched
    cwd: str | None = None  # None: an empty folder for each run
    env: Mapping[str, str] | None = None  # None: the caller's, less its PYTHON* settings
    wrapped: bool = False  # a class, inside the site's own code


@dataclass(frozen=True)
class Run:
    status: int | None  # the exit code, or minus the signal; None if it could not be ended
    cpu_s: float
    wall_s: float
    asleep_s: float
    memory_mb: float
    flooded: bool  # printed more than it may; stdout is then empty
    stdout: bytes
    stderr: bytes  # its start and end
    left: tuple[str, ...] = ()  # the files that it made in its empty folder


@dataclass(frozen=True)
class Launcher:
    jobs: IO[bytes]
    results: IO[bytes]
    input: IO[bytes]
    output: IO[bytes]


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Runner:
    """Keeps a launcher per busy thread. Leaving the `with` block ends all that still runs."""

    def __init__(self, jobs: int | None = None) -> None:
        self._env = {key: value for key, value in os.environ.items() if key[:6] != "PYTHON"}
        self._jobs = jobs or cores()
        self._turn = threading.Semaphore(self._jobs)
        self._resources = ExitStack()
        self._lock = threading.Lock()
        self._all: list[Launcher] = []
        self._idle: list[Launcher] = []
        self._closed = False
        root = tempfile.TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
        self._root = self._resources.enter_context(root)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for launcher in self._all:
                with suppress(OSError):
                    launcher.jobs.close()
        self._resources.close()

    def scratch(self) -> Path:
        """A new folder that lasts as long as the runner."""
        return Path(tempfile.mkdtemp(dir=self._root))

    def map(self, work: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Do the work on all cores, and yield the results in order.

        Unlike an executor's threads, these are not waited for, so no work can hold up Ctrl-C.
        """
        tasks = [(item, SimpleQueue[Result | BaseException]()) for item in items]
        untaken = iter(tasks)

        def worker() -> None:
            for item, result in untaken:
                try:
                    result.put(work(item))
                except BaseException as error:
                    result.put(error)
                if self._closed:
                    return

        for _ in tasks[: self._jobs + 1]:  # one reads and compares while the others run programs
            threading.Thread(target=worker, daemon=True).start()
        for _, result in tasks:
            if isinstance(done := result.get(), BaseException):
                raise done
            yield done

    def run(self, program: Program, stdin: bytes, settings: Settings, answer_size: int = 0) -> Run:
        """Raises OSError if the program cannot be started."""
        env = {**(self._env if program.env is None else program.env), **settings.env}
        output_cap = max(int(settings.output_limit * MB), 2 * answer_size)
        limits = settings.time_limit, settings.backstop, int(settings.memory_limit * MB), output_cap
        if program.cwd and not settings.files:  # whose names may be taken in the caller's folder
            return self._perform(
                (program.argv, env, os.path.abspath(program.cwd)), "", limits, stdin
            )
        with tempfile.TemporaryDirectory(dir=self._root, ignore_cleanup_errors=True) as folder:
            argv, given, file = program.argv, "", ""
            if settings.files:
                given, file = f"{settings.files}.in", f"{folder}/{settings.files}.out"
                Path(folder, given).write_bytes(stdin)
                ours = {given, f"{settings.files}.out"}  # any other file that --cmd names stays put
                argv = tuple(
                    os.path.abspath(a) if a not in ours and os.path.isfile(a) else a for a in argv
                )
            run = self._perform((argv, env, folder), file, limits, b"" if given else stdin)
            if os.path.isfile(file) and not run.flooded:
                run = replace(run, stdout=Path(file).read_bytes())
            left = {path.name for path in Path(folder).glob("*")} - {given}
            return replace(run, left=tuple(sorted(left)))

    def _perform(self, command: Any, file: str, limits: Any, stdin: bytes) -> Run:
        with self._turn:
            launcher = self._take()
            rewrite(launcher.input, stdin)
            rewrite(launcher.output, b"")
            try:
                launcher.jobs.write(marshal.dumps((command, file, limits)))
                launcher.jobs.flush()
                result = marshal.load(launcher.results)
            except (EOFError, BrokenPipeError):
                raise OSError("its launcher was killed") from None
            launcher.output.seek(0)
            stdout = b"" if result.get("flooded") else launcher.output.read()
            self._idle.append(launcher)
        if "error" in result:
            raise OSError(result["error"])
        return Run(**result, stdout=stdout)

    def _take(self) -> Launcher:
        with self._lock:
            if self._closed:
                raise OSError("the judge is stopping")
            if self._idle:
                return self._idle.pop()
            keep = self._resources.enter_context
            files = [keep(tempfile.TemporaryFile(buffering=0)) for _ in range(2)]  # noqa: SIM115
            fds = [file.fileno() for file in files]
            process = subprocess.Popen(
                [*LAUNCHER, *map(str, fds)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                pass_fds=fds,
                start_new_session=True,  # Ctrl-C is for the judge, which then tells the launcher
            )
            keep(process)
            assert process.stdin and process.stdout
            self._all.append(Launcher(process.stdin, process.stdout, *files))
            return self._all[-1]


def rewrite(file: IO[bytes], content: bytes) -> None:
    """Leave the file holding this, with the offset that other processes share at its start."""
    file.truncate(0)
    file.seek(0)
    rest = memoryview(content)
    while rest:
        rest = rest[file.write(rest) :]
    file.seek(0)
