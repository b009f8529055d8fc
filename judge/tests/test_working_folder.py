"""What a user's files do to test_pairs.py. That no other test sees them, .ci/run shows."""

import sys

import pytest
from support import call

SUITE = [f"judge/tests/{name}" for name in ("support.py", "shipped.txt", "test_pairs.py")]


@pytest.mark.parametrize(
    ("files", "summary", "named"),
    [
        ({"p/2.in": "ok", "p/2.ans": "ok"}, "3 passed in", ""),
        ({"p/错.in": "ok", "p/错.out": "no"}, "1 failed, 2 passed in", "p/错"),
        ({"p/half.in": "ok"}, "1 failed, 2 passed in", "test_pair[p/half]"),
        ({"q/1.in": "ok", "q/1.out": "ok"}, "2 passed, 1 skipped in", ""),
        ({"2.in": "ok", "2.out": "ok"}, "1 failed, 1 skipped in", "no problem owns testcases/2.in"),
    ],
    ids=["valid", "wrong", "half a pair", "no submission yet", "misplaced"],
)
def test_only_a_faulty_pair_fails_and_then_one_test(project, files, summary, named):
    project.copy("pyproject.toml", *SUITE)
    project.pair()
    project.write("main_p.py", "print('ok')")
    project.write("testcases/p/problem.toml", "time_limit = 30")
    for name, content in files.items():
        project.write(f"testcases/{name}", content)
    out = call([sys.executable, "-m", "pytest", "-q"], project.root, PYTEST_ADDOPTS="").out
    assert out.splitlines()[-1].startswith(summary), out
    assert named in out
