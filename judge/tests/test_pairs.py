"""Every pair under testcases/, as a test."""

import os

import pytest
from support import ROOT

from judge import programs
from judge.cases import find_problems
from judge.process import Runner
from judge.verdict import judge_case


def pytest_generate_tests(metafunc):
    here = os.getcwd()
    os.chdir(ROOT)
    try:
        pairs = [(problem, case) for problem in find_problems() for case in problem.cases]
    finally:
        os.chdir(here)
    metafunc.parametrize(("problem", "case"), pairs, ids=[case.label for _, case in pairs])


@pytest.fixture(scope="module")
def runner():
    with Runner() as runner:
        yield runner


def test_pair(runner, problem, case, monkeypatch):
    monkeypatch.chdir(ROOT)
    outcome = judge_case(runner, programs.submission(runner, problem), case)
    assert outcome.verdict == "AC", outcome.detail
