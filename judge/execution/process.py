"""Run a program on some bytes, under limits. Only this module and its launcher start processes."""

import marshal
import math
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from io import BufferedReader
from pathlib import Path
from queue import SimpleQueue
from typing import IO, TypeVar

from judge import SetupError
from judge.execution import launcher
from judge.execution.folder import stand_in
from judge.execution.launcher import Job
from judge.problem.settings import MB, Settings

Item = TypeVar("Item")
Result = TypeVar("Result")
LAUNCHER = [sys.executable, "-I", "-S", launcher.__file__]
# A leak is harmless here, and ASan's default quarantine of 256 MB would count against the limit.
ASAN_OPTIONS = "detect_leaks=0:quarantine_size_mb=16"


class OutOfTimeError(SetupError):
    """A run was cut short by its caller's deadline, so it has no verdict."""


@dataclass(frozen=True)
class Program:
    argv: tuple[str, ...]  # the first is a path: PATH is not searched
    in_callers_folder: bool = False  # else in an empty one for each run
    env: Mapping[str, str] | None = None  # None: the caller's, less its PYTHON* settings
    wrapped: bool = False  # a class, inside the site's own code
    note: str = ""  # on why it runs this way, to be shown before its results
    way: str = ""  # how it runs, if it could run both alone and in the site's code
    hint: str = ""  # on how it was built, to be shown if it fails
    hint_if_silent: str = ""  # likewise, but only if it exits with 0 and prints nothing
    tidy_stderr: Callable[[bytes], bytes] = bytes


@dataclass(frozen=True)
class Run:
    status: int | None  # the exit code, or minus the signal; None if it could not be ended
    cpu_s: float
    wall_s: float
    asleep_s: float
    memory_mb: float
    flooded: bool  # printed more than it may; stdout is then only its start
    stdout: bytes
    stderr: bytes  # its start and end
    left: tuple[str, ...] = ()  # the files that it made in a folder of its own


@dataclass(frozen=True)
class Channel:
    """To one launcher: its two pipes, and the files that are its programs' stdin and stdout."""

    jobs: IO[bytes]
    results: BufferedReader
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
        self._all: list[Channel] = []
        self._idle: list[Channel] = []
        self._closed = False
        root = tempfile.TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
        self._root = self._resources.enter_context(root)

    def __enter__(self) -> "Runner":
        return self

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._closed = True
            for channel in self._all:
                with suppress(OSError):
                    channel.jobs.close()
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

    def run(
        self,
        program: Program,
        stdin: bytes,
        settings: Settings,
        answer_size: int = 0,
        deadline: float = math.inf,
    ) -> Run:
        """Raises OSError if the program cannot be started."""
        env = {**(self._env if program.env is None else program.env), **settings.env}
        env.setdefault("OPENBLAS_NUM_THREADS", "1")  # else NumPy's import spins 0.1 s on each core
        env["ASAN_OPTIONS"] = f"{ASAN_OPTIONS}:{env.get('ASAN_OPTIONS', '')}"
        job = Job(
            argv=program.argv,
            env=env,
            folder=os.getcwd(),
            output_file="",
            cpu_limit=settings.time_limit,
            sleep_limit=settings.backstop,
            deadline=deadline,
            memory_limit=int(settings.memory_limit * MB),
            output_limit=max(int(settings.output_limit * MB), 2 * answer_size),
        )
        kept_of_flood = answer_size + launcher.KEPT
        if program.in_callers_folder and not settings.file_names:
            return self._perform(job, stdin, kept_of_flood)
        with tempfile.TemporaryDirectory(dir=self._root, ignore_cleanup_errors=True) as name:
            folder = Path(name)
            if program.in_callers_folder:
                folder = stand_in(Path.cwd(), folder, " ".join(program.argv), settings.file_names)
            job.folder = str(folder)
            if settings.file_names:
                given, wanted = (folder / each for each in settings.file_names)
                given.write_bytes(stdin)
                job.output_file, stdin = str(wanted), b""
            before = set(folder.glob("*"))
            run = self._perform(job, stdin, kept_of_flood)
            if os.path.isfile(job.output_file):
                with open(job.output_file, "rb") as file:
                    run = replace(run, stdout=file.read(kept_of_flood if run.flooded else -1))
            left = sorted(path.name for path in set(folder.glob("*")) - before)
        return replace(run, left=tuple(left), stderr=program.tidy_stderr(run.stderr))

    def _perform(self, job: Job, stdin: bytes, kept_of_flood: int) -> Run:
        with self._turn:
            channel = self._take()
            rewrite(channel.input, stdin)
            rewrite(channel.output, b"")
            try:
                channel.jobs.write(marshal.dumps(vars(job)))
                channel.jobs.flush()
                channel.results.peek()  # wait here: 3.10's marshal turns Ctrl-C into EOFError
                result = marshal.load(channel.results)
            except (EOFError, BrokenPipeError):
                raise OSError("its launcher was killed") from None
            channel.output.seek(0)
            stdout = channel.output.read(kept_of_flood if result.get("flooded") else -1)
            self._idle.append(channel)
        if "error" in result:
            raise OSError(result["error"])
        if time.monotonic() > job.deadline:
            raise OutOfTimeError("the time for the search ran out")
        return Run(**result, stdout=stdout)

    def _take(self) -> Channel:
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
            assert process.stdin and isinstance(process.stdout, BufferedReader)
            self._all.append(Channel(process.stdin, process.stdout, *files))
            return self._all[-1]


def rewrite(file: IO[bytes], content: bytes) -> None:
    """Replace the content and rewind, since the program shares this file's offset."""
    file.truncate(0)
    file.seek(0)
    rest = memoryview(content)
    while rest:
        rest = rest[file.write(rest) :]
    file.seek(0)
