"""Nothing outlives its case, or the judge."""

import os
import signal

import pytest
from support import HANG, JUDGE, alive, call, wait_until

STUBBORN = """
import os, signal, time
signal.signal(signal.SIGTERM, signal.SIG_IGN)
signal.signal(signal.SIGINT, signal.SIG_IGN)
def sign():
    open(f"{os.path.dirname(__file__)}/{os.getpid()}.pid", "w").close()
def linger(detach):
    ready, tell = os.pipe()
    if not os.fork():
        detach()
        sign()
        os.write(tell, b"!")
        time.sleep(999)
    os.read(ready, 1)
"""


@pytest.fixture
def pids(project):
    def signed():
        return [int(path.stem) for path in project.root.glob("*.pid")]

    yield signed
    for pid in filter(alive, signed()):
        os.kill(pid, signal.SIGKILL)


@pytest.mark.parametrize(
    ("source", "verdict"),
    [
        ("sign()\nwhile True: pass", "TLE"),
        ("linger(int); print('ok')", "AC"),
        ("linger(os.setsid); print('ok')", "AC"),
        ("linger(lambda: os.fork() and os._exit(0) or os.setsid()); print('ok')", "AC"),
        ("linger(os.setsid)\nwhile True: pass", "TLE"),
    ],
    ids=["ignores SIGTERM", "holds stdout", "new session", "daemon", "child of a TLE"],
)
def test_nothing_outlives_its_case(project, pids, source, verdict):
    assert project.attempt(STUBBORN + source, "--time-limit", "0.4")["verdict"] == verdict
    assert [alive(pid) for pid in pids()] == [False]


@pytest.mark.parametrize(
    ("number", "status"),
    [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGHUP, 129), (signal.SIGKILL, -9)],
)
def test_a_signal_ends_everything_without_a_traceback(project, pids, number, status):
    for name in range(50):
        project.pair(name)
    project.write("main_p.py", STUBBORN + "linger(os.setsid); sign(); time.sleep(999)")
    with project.start("-j", "2", "--time-limit", "999") as judge:
        try:
            wait_until(lambda: len(pids()) == 4)
        finally:
            judge.send_signal(number)
        _, errors = judge.communicate(timeout=HANG)
    assert (judge.returncode, errors) == (status, b"")
    wait_until(lambda: not any(map(alive, pids())))
    assert len(pids()) == 4


def test_ctrl_c_does_not_wait_for_the_comparison(project):
    endless = "def check(input, output, answer):\n    open('checking', 'w')\n    while True: pass"
    project.pair()
    project.write("testcases/p/problem.py", endless)
    with project.start("--cmd", "cat") as judge:
        try:
            wait_until((project.root / "checking").exists)
            judge.send_signal(signal.SIGINT)
            assert judge.wait(HANG) == 130
        finally:
            judge.kill()


def test_a_closed_pipe_ends_the_run_quietly(project):
    project.pair()
    with project.start("--cmd", "cat") as judge:
        judge.stdout.close()
        assert judge.stderr.read() == b""
    assert judge.returncode == 141


@pytest.mark.parametrize("closed", ["<&-", ">&-", "2>&-"])
def test_a_closed_stream_changes_no_verdict(project, closed):
    project.pair()
    argv = ["sh", "-c", f'"$@" {closed}', "sh", *JUDGE, "--cmd", "cat"]
    assert call(argv, project.root).status == 0


def test_no_temporary_file_is_left(project):
    scratch = project.root / "tmp"
    scratch.mkdir()
    project.pair()
    project.write("main_p.py", "open('left', 'w')")
    assert "1 WA" in project.judge_apart(TMPDIR=str(scratch)).out
    assert not list(scratch.iterdir())
