"""The parent of every judged program: starts it, enforces its limits, ends all it started.

A child's peak memory starts from its parent's, so this is a small process of its own. Even its
10 MB would show, so on Linux setsid(1), at 1 MB, makes the last fork and leaves the program to us.
Jobs come on stdin and results go to stdout, marshalled. When stdin closes, however the judge died,
the running job is ended.
"""

import marshal
import os
import resource
import select
import signal
import sys
import time
from types import SimpleNamespace

POLL_SECONDS = 0.01
KEPT = 4096  # bytes from each end of stderr
LARGEST_STACK = 1 << 30  # each thread reserves this much, so with more it may fail to start
PR_SET_CHILD_SUBREAPER = 36
PR_SET_THP_DISABLE = 41
HAS_PROC = os.path.exists(f"/proc/self/task/{os.getpid()}/children")
SETSID = ["/usr/bin/setsid"] if HAS_PROC and os.path.exists("/usr/bin/setsid") else []
STACK_LIMITS = resource.getrlimit(resource.RLIMIT_STACK)  # negative means none
MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024


class Job(SimpleNamespace):
    """What to run. It is no dataclass, as importing those would double our size."""

    argv: tuple[str, ...]
    env: dict[str, str]
    folder: str
    output_file: str  # empty if the output is stdout
    cpu_limit: float  # seconds, like the next
    sleep_limit: float
    deadline: float  # on the monotonic clock, which all processes share
    memory_limit: int  # bytes, like the next
    output_limit: int


def proc(path: str) -> bytes:
    """A file under /proc, or nothing if its process has gone."""
    try:
        with open(f"/proc/{path}", "rb", buffering=0) as file:
            return file.read()
    except OSError:
        return b""


def of_threads(pid: int, name: str) -> list[bytes]:
    try:
        return [proc(f"{pid}/task/{thread}/{name}") for thread in os.listdir(f"/proc/{pid}/task")]
    except OSError:
        return []


def children(pid: int) -> list[int]:
    return [int(child) for child in b" ".join(of_threads(pid, "children")).split()]


def sample() -> tuple[float, int, bool]:
    """Our descendants' CPU seconds and resident bytes, and whether any of them is runnable."""
    family = children(os.getpid())
    for pid in family:  # grows as we go, parents first
        family += children(pid)
    ticks = largest = together = 0
    runnable = False
    for pid in family:
        states = [stat.rpartition(b") ")[2][:1] for stat in of_threads(pid, "stat")]
        runnable |= b"R" in states
        if fields := proc(f"{pid}/stat").rpartition(b") ")[2].split():
            ticks += sum(map(int, fields[11:15]))
            largest = max(largest, int(fields[21]) * resource.getpagesize())
        # Pss counts shared pages once, except between a parent in vfork (state D) and its child.
        if len(family) > 1 and b"D" not in states:
            pss = proc(f"{pid}/smaps_rollup").partition(b"Pss:")[2].split()
            together += int(pss[0]) * 1024 if pss else 0
    return ticks / os.sysconf("SC_CLK_TCK"), max(largest, together), runnable


def spawn(job: Job, fds: list[int]) -> int:
    """Start the program in a process group of its own, with a stack as large as its memory."""
    soft, hard = STACK_LIMITS
    stack = min(job.memory_limit, LARGEST_STACK, LARGEST_STACK if hard < 0 else hard)
    if soft >= 0 and sys.platform != "darwin":  # where Python may not raise it
        resource.setrlimit(resource.RLIMIT_STACK, (max(soft, stack), hard))
    os.chdir(job.folder)
    argv = [*SETSID, *job.argv]  # setsid forks, since we make it the leader of a group
    streams = [(os.POSIX_SPAWN_DUP2, fd, target) for target, fd in enumerate(fds)]
    pid = os.posix_spawn(argv[0], argv, job.env, file_actions=streams, setpgroup=0)
    if not SETSID:
        return pid
    os.waitpid(pid, 0)
    if not (orphans := children(os.getpid())):
        raise OSError("setsid could not fork")
    return min(orphans, key=lambda orphan: (orphan < pid, orphan))  # the eldest; ids wrap round


class Running:
    """One running program, and what it has used so far."""

    def __init__(self, pid: int, pipes: list[int], far_ends: list[int], output_file: int) -> None:
        self.pid, self.stdout, self.output_file = pid, pipes[0], output_file
        self.pipes, self.far_ends = pipes, far_ends  # never at EOF, as we hold both ends
        self.status: int | None = None
        self.cpu = self.reaped_cpu = self.asleep = 0.0
        self.memory = self.printed = 0
        self.stderr = b""

    def drain(self, pipe: int) -> None:
        block = os.read(pipe, 1 << 16)
        if pipe == self.stdout:
            self.printed += len(block)
            while block:
                block = block[os.write(self.output_file, block) :]
        else:
            self.stderr += block
            if len(self.stderr) > 3 * KEPT:
                self.stderr = self.stderr[:KEPT] + b"\n...\n" + self.stderr[-KEPT:]

    def waits_for_us(self) -> bool:
        """Whether a pipe is full, so that the program's next write blocks until we drain it."""
        return len(select.select([], self.far_ends, [], 0)[1]) < len(self.far_ends)

    def reap(self) -> bool:
        """Account for the children that have ended. True if some have not."""
        try:
            while (ended := os.wait4(-1, os.WNOHANG))[0]:
                pid, status, usage = ended
                self.reaped_cpu += usage.ru_utime + usage.ru_stime
                self.memory = max(self.memory, usage.ru_maxrss * MAXRSS_UNIT)
                if pid == self.pid:
                    self.status = os.waitstatus_to_exitcode(status)
        except ChildProcessError:
            return False
        return True

    def watch(self, job: Job, wakeup: int) -> None:
        """Return when the program exits or passes a limit."""
        polled = time.monotonic()
        while self.status is None and self.printed <= job.output_limit:
            ready = select.select([0, wakeup, *self.pipes], [], [], POLL_SECONDS)[0]
            if 0 in ready:
                sys.exit()
            for fd in ready:
                if fd == wakeup:
                    os.read(wakeup, 4096)
                    self.reap()
                else:
                    self.drain(fd)
            now = time.monotonic()
            if self.status is None and now - polled >= POLL_SECONDS:
                live_cpu, resident, runnable = sample()
                self.cpu = max(self.cpu, self.reaped_cpu + live_cpu)
                self.memory = max(self.memory, resident)
                # Waiting for a CPU, or for us to read, is not sleeping.
                if not (runnable or (HAS_PROC and self.waits_for_us())):
                    # Capped, because if we were held up the program may not have slept meanwhile.
                    self.asleep += min(now - polled, 2 * POLL_SECONDS)
                polled = now
                too_slow = self.cpu > job.cpu_limit or self.asleep > job.sleep_limit
                if too_slow or self.memory > job.memory_limit or now > job.deadline:
                    return
                self.printed = max(self.printed, size(job.output_file))

    def end(self) -> None:
        """Kill the program's group, then any process that left it, once that is our child."""
        kill(-self.pid)
        give_up = time.monotonic() + 5  # on a process that we may not signal
        while self.reap() and time.monotonic() < give_up:
            for child in children(os.getpid()):
                kill(child)
            time.sleep(0.001)


def size(file: str) -> int:
    try:
        return os.path.getsize(file)
    except OSError:
        return 0


def kill(pid: int) -> None:
    try:  # noqa: SIM105 (contextlib would make us larger)
        os.kill(pid, signal.SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


def run(job: Job, files: list[int], wakeup: int) -> dict[str, object]:
    (stdout, stdout_end), (stderr, stderr_end) = os.pipe(), os.pipe()
    name = os.fsencode(job.argv[0])  # which setsid's complaint holds, in any language
    try:
        started = time.monotonic()
        pid = spawn(job, [files[0], stderr_end if job.output_file else stdout_end, stderr_end])
        program = Running(pid, [stdout, stderr], [stdout_end, stderr_end], files[1])
        try:
            program.watch(job, wakeup)
            wall = time.monotonic() - started
        finally:
            program.end()
        while program.printed <= job.output_limit:
            if not (ready := select.select(program.pipes, [], [], 0)[0]):
                break
            program.drain(ready[0])
        if program.status and program.stderr.startswith(b"setsid: ") and name in program.stderr:
            raise OSError(program.stderr.partition(b" ")[2].decode(errors="replace").strip())
    except (OSError, ValueError) as error:
        return {"error": str(error)}
    finally:
        for fd in stdout, stdout_end, stderr, stderr_end:
            os.close(fd)
    return {
        "status": program.status,
        "cpu_s": max(program.cpu, program.reaped_cpu),
        "wall_s": wall,
        "asleep_s": program.asleep,
        "memory_mb": program.memory / 2**20,
        "flooded": max(program.printed, size(job.output_file)) > job.output_limit,
        "stderr": program.stderr,
    }


def main() -> None:
    files = [int(fd) for fd in sys.argv[1:]]  # the program's input and output
    for fd in files:
        os.set_inheritable(fd, False)
    if HAS_PROC:
        import ctypes  # here, as the judge imports this module too

        prctl = ctypes.CDLL(None).prctl
        prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)  # orphans become our children, so none can hide
        prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0)  # in a huge page, one touched byte costs 2 MB
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    wakeup, wake = os.pipe()
    os.set_blocking(wake, False)
    signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
    # Handled, unlike ignored, signals are back to their defaults in the program.
    for number in signal.SIGCHLD, signal.SIGXFSZ:
        signal.signal(number, lambda *_: None)
    for number in signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGPIPE:
        signal.signal(number, lambda *_: sys.exit())
    signal.pthread_sigmask(signal.SIG_SETMASK, [])
    while True:
        try:
            job = Job(**marshal.load(sys.stdin.buffer))
        except EOFError:
            os._exit(0)  # the judge is waiting, and there is nothing to tidy
        os.write(1, marshal.dumps(run(job, files, wakeup)))


if __name__ == "__main__":
    main()
