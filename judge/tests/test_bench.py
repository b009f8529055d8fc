"""The `bench` command: what it compares, never how fast."""

from types import SimpleNamespace

import pytest

from judge.commands.bench import bench_large_pairs, bench_small_pairs
from judge.diagnosis import timing
from judge.execution.process import Runner


@pytest.fixture(autouse=True)
def one_round(monkeypatch):
    monkeypatch.setattr(timing, "ROUNDS", 1)


def row(**seconds):
    return {name: SimpleNamespace(wall_s=each) for name, each in seconds.items()}


def test_a_further_case_leaves_out_the_start_up_and_what_is_lost_in_noise():
    small, large = row(peer=1, jit=5, noisy=2), row(peer=21, jit=5.5, noisy=1.9)
    costs = timing.further(small, large, 10)
    assert costs == {"peer": 2, "jit": 0.05}
    assert timing.speed_ups(costs, "peer") == {"peer": 1, "jit": 40}
    assert timing.speed_ups(costs, "noisy") == {}
    assert timing.further(small, small, 0) == {}


@pytest.mark.parametrize(
    ("peer", "status", "verdict"),
    [("awk '{ print $1 + $2 }'", 0, "all answers agree"), ("cat", 1, "peer disagrees")],
)
def test_a_peer_gets_a_column_and_its_answers_are_checked(aplusb, peer, status, verdict):
    aplusb.write("main_aplusb.py", "# heeds SOLVER_ENGINE\n" + aplusb.read("main_aplusb.py"))
    result = aplusb.judge("bench", "aplusb", "--sizes", "1", "50", PEER_APLUSB=peer)
    assert result.status == status
    assert verdict in result.out
    header = result.out.splitlines()[1].split()
    assert " ".join(header).startswith("cases python jit cold jit warm auto")
    assert header[-1] == "peer"
    assert "peer / it, 50" in result.out


def test_a_large_pair_is_timed_right_and_wrong(capsys):
    with Runner(1) as runner:
        bench_large_pairs(runner, [0.1])
    _, header, row = capsys.readouterr().out.splitlines()
    assert (header.split()[:3], len(row.split())) == (["MB", "AC", "WA,"], 7)


def test_the_judge_is_set_beside_a_shell_loop(capsys):
    with Runner(1) as runner:
        bench_small_pairs(runner, [3])
    _, header, row = capsys.readouterr().out.splitlines()
    assert header.endswith("shell loop")
    assert row.startswith("3 pairs")
