"""The `bench` command: what it compares, never how fast."""

import pytest


@pytest.mark.parametrize(
    ("peer", "status", "verdict"),
    [("awk '{ print $1 + $2 }'", 0, "all answers agree"), ("cat", 1, "peer disagrees")],
)
def test_a_peer_gets_a_column_and_its_answers_are_checked(aplusb, peer, status, verdict):
    result = aplusb.judge("bench", "aplusb", "--sizes", "1", "50", PEER_APLUSB=peer)
    assert result.status == status
    assert verdict in result.out
    header = result.out.splitlines()[1].split()
    assert " ".join(header).startswith("cases python jit cold jit warm auto")
    assert header[-1] == "peer"
    assert "peer / it, 50" in result.out
