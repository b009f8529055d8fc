"""The `bench` command: what it runs and how it reckons, never how fast."""

from types import SimpleNamespace

import pytest
from support import needs

from judge.diagnosis import timing
from judge.diagnosis.timing import Column, Row
from judge.output.table import print_table


@pytest.fixture(autouse=True)
def one_round(monkeypatch):
    monkeypatch.setattr(timing, "ROUNDS", 1)


def run(seconds):
    return SimpleNamespace(wall_s=seconds, memory_mb=7)


def row(cases, bare=None, is_worst=False, **seconds):
    return Row(cases, is_worst, {name: run(each) for name, each in seconds.items()}, {}, bare)


def test_a_further_case_leaves_out_the_start_up_and_what_is_unsteady_or_lost_in_noise(capsys):
    columns = [Column("jit", None), Column("noisy", None), Column("cold", None, is_steady=False)]
    rows = [
        row(1, run(0.5), jit=5, noisy=2, cold=8, theirs=1),
        row(11, jit=5.5, noisy=1.9, cold=11, theirs=22),
        row(300, is_worst=True, jit=90, noisy=90, cold=90),
    ]
    print_table("p", [*columns, Column("theirs", None, is_peer=True)], rows)
    assert [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()[1:-2]] == [
        "cases jit noisy cold theirs",
        "1 5.000 7 2.000 7 8.000 7 1.000 7",
        "/ bare python 10.00x 4.00x 16.00x 2.00x",
        "11 5.500 7 1.900 7 11.000 7 22.000 7",
        "300 worst 90.000 7 90.000 7 90.000 7 -",
        "us a further case 50000.00 - - 2100000.00",
        "peer / it, 11 4.00x 11.58x 2.00x 1.00x",
        "peer / it, further 42.00x - - 1.00x",
    ]


@pytest.mark.parametrize(
    ("peer", "status", "verdict"),
    [("awk '{ print $1 + $2 }'", 0, "all answers agree"), ("cat", 1, "peer disagrees")],
)
def test_a_peers_answers_are_checked(aplusb, peer, status, verdict):
    result = aplusb.judge("bench", "aplusb", "--sizes", "1", "50", PEER_APLUSB=peer)
    assert (result.status, verdict in result.out) == (status, True)


@pytest.mark.parametrize("hook", ["generate", "workload"])
def test_cases_with_a_nul_are_joined_line_by_line(project, hook):
    project.write("testcases/p/problem.py", f"split = str.splitlines\n{hook} = lambda _: 'a\\0'")
    project.write("main_p.py", "print(3)")
    assert project.judge("bench", "p", "--sizes", "3", PEER_P="wc -l").status == 0


def test_each_engine_is_run_and_only_the_cold_one_gets_a_new_cache(aplusb):
    aplusb.write("testcases/aplusb/jit/problem.toml", "[env]\nSOLVER_ENGINE = 'jit'")
    aplusb.pair("jit/1", "1 1", "2", "aplusb")
    log = f"file=open({str(aplusb.root / 'log')!r}, 'a')"
    code = (
        f"from os import getenv\nprint(getenv('SOLVER_ENGINE'), getenv('NUMBA_CACHE_DIR'), {log})"
    )
    aplusb.write("main_aplusb.py", code)
    assert aplusb.judge("bench", "aplusb", "--sizes", "2", PATH="/nowhere").status == 0
    runs = [line.split() for line in aplusb.read("log").splitlines()]
    assert [engine for engine, _ in runs] == ["python", "jit", "jit", "auto"] * 2
    _, cold, warm, auto, _, cold_again, warm_again, _ = (cache for _, cache in runs)
    assert warm == auto == warm_again
    assert len({cold, cold_again, warm}) == 3


@needs("cc")
def test_a_c_submission_is_not_wrapped_as_python(aplusb):
    (aplusb.root / "main_aplusb.py").unlink()
    aplusb.write("main_aplusb.c", "int main() { return 0; }")
    aplusb.write("testcases/aplusb/problem.py", "split = generate = wrap = str")
    result = aplusb.judge("bench", "aplusb", "--sizes", "2")
    assert (result.status, result.out.splitlines()[1].split()) == (0, ["cases", "compiled"])
