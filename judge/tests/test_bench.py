"""The `bench` command: what it compares, never how fast."""

import pytest

from judge.commands.bench import bench_judge
from judge.process import Runner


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


def test_the_judge_is_set_beside_a_shell_loop(capsys):
    with Runner(1) as runner:
        bench_judge(runner, [3])
    _, header, row = capsys.readouterr().out.splitlines()
    assert header.endswith("shell loop")
    assert row.startswith("3 cases")
