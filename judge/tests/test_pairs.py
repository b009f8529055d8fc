"""Every pair under testcases/, the user's own included, as a test."""

import os

import pytest
from support import ROOT

from judge import SetupError
from judge.execution.build import Attempt
from judge.execution.process import Runner
from judge.judging import build_all, judge_pair
from judge.output.evidence import of_outcome
from judge.problem.pairs import find_problems


def every_pair():
    here = os.getcwd()
    os.chdir(ROOT)
    try:
        pairs = [(problem, pair) for problem in find_problems() for pair in problem.pairs]
    except SetupError:  # the first test reports it; here it would stop the whole run
        return []
    finally:
        os.chdir(here)
    cold = {True: [pytest.mark.slow], False: []}  # a jitted pair may have to compile
    return [
        pytest.param(it, p, id=p.label, marks=cold[p.name.startswith("jit/")]) for it, p in pairs
    ]


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


def test_the_pairs_can_be_listed(monkeypatch):
    monkeypatch.chdir(ROOT)
    assert any(problem.pairs for problem in find_problems())


@pytest.mark.parametrize(("problem", "pair"), every_pair())
def test_pair(runner, problem, pair, monkeypatch):
    monkeypatch.chdir(ROOT)
    if not problem.submission.is_file():
        pytest.skip(f"there is no {problem.submission} yet")
    outcome = judge_pair(build_all(runner, [problem], Attempt())[problem.name], pair).outcome
    assert outcome.verdict == "AC", f"{pair.label}: {of_outcome(outcome)}"
