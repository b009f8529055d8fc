"""Both engines of both submissions against the references, on good input and on bad."""

import importlib
import inspect
import json
import re
from collections import Counter
from functools import cache
from random import Random
from unittest.mock import patch

import pytest
from examples import MOST_WALLS, sample
from support import PROBLEMS, shipped

import main_lcp58
from testcases.lcp58.helpers import generators as cubes
from testcases.lcp58.helpers import syntax as cube_syntax
from testcases.p3969.helpers import generators as boards
from testcases.p3969.helpers import syntax as board_syntax

CUBE = sample("lcp58", "1.in").decode()
BOARD = "1\n4 4\n1111\n1111\n1111\n1111\n"
GOOD = {"lcp58": (CUBE, "true\n"), "p3969": (BOARD, "Yes, only one!\n" + "1111\n" * 4)}


def problem(name):
    return importlib.import_module(f"testcases.{name}.problem")


@pytest.fixture(scope="module", params=["python", "jit"])
def submit(request):
    """Return (output, error). Jitted, every index is checked, and the cache is kept apart."""

    def run(name, text):
        output, fault = modules[name].answer(bytearray(text.rstrip().encode()), kernels[name])
        return output.decode(), fault or None

    modules = {name: importlib.import_module(f"main_{name}") for name in PROBLEMS}
    with pytest.MonkeyPatch.context() as engine:
        engine.setenv("NUMBA_BOUNDSCHECK", "1")
        engine.setenv("NUMBA_CACHE_DIR", str(request.config.cache.mkdir("bounds-checked")))
        engine.setenv("SOLVER_ENGINE", request.param)
        kernels = {name: module.kernel_for(0) for name, module in modules.items()}
    return run


@cache
def generated(name):
    rng = Random(name)
    cases = [problem(name).generate(rng) for _ in range(400)]
    return cases, [problem(name).solve(case) for case in cases]


@pytest.mark.parametrize("name", PROBLEMS)
def test_generated_cases_are_legal_and_reach_every_answer(name):
    cases, answers = generated(name)
    assert problem(name).validate("".join(cases)) == []
    counts = Counter(answer.partition("\n")[0] for answer in answers)
    assert len(counts) == {"lcp58": 2, "p3969": 3}[name]
    assert min(counts.values()) > len(cases) / 6


@pytest.mark.parametrize("name", PROBLEMS)
def test_answers_equal_the_references(submit, name):
    cases, answers = generated(name)
    assert submit(name, "".join(cases)) == ("".join(answers), None)


def test_turning_flipping_and_reordering_pieces_changes_no_cube(submit):
    rng, (cases, answers) = Random(1), generated("lcp58")
    for _ in range(3):
        moved = (cubes.scrambled(rng, case) for case in cube_syntax.parse("".join(cases)))
        assert submit("lcp58", "".join(map(cube_syntax.write, moved))) == ("".join(answers), None)


@pytest.mark.parametrize("move", [tuple, boards.turned, lambda piece: piece[::-1]])
def test_reordering_pieces_and_moving_all_alike_changes_no_count_of_tilings(submit, move):
    rng, (cases, answers) = Random(1), generated("p3969")
    moved = (rng.sample(list(map(move, c)), len(c)) for c in board_syntax.parse("".join(cases)))
    output, _ = submit("p3969", "".join(map(board_syntax.write, moved)))
    assert re.findall("[YN].*", output) == re.findall("[YN].*", "".join(answers))


def test_the_longest_answers_fit_the_output_buffer(submit):
    false = sample("lcp58", "2.in").decode().strip()
    for count in 1, 999:
        assert submit("p3969", "1 1 1 1\n" * count) == ("No solution\n" * count, None)
        assert submit("p3969", BOARD * count) == (GOOD["p3969"][1] * count, None)
        assert submit("lcp58", false * count) == ("false\n" * count, None)


@pytest.mark.parametrize(
    ("name", "bad", "line", "cause"),
    [
        ("lcp58", CUBE[:45], 1, """but found '"11'"""),
        ("lcp58", CUBE[:47], 1, "expected , but found the end"),
        ("lcp58", CUBE.replace('"110"', '\n"11"', 1), 2, "with one N from 3 to 10"),
        ("lcp58", CUBE.replace(',["011","010","000"]', ""), 1, "expected ],[ but found ']'"),
        ("lcp58", CUBE.replace("]]", '],["000","010","000"]]'), 1, "expected ]] but found ',["),
        ("lcp58", CUBE.replace('"110",', "", 1), 1, "expected , but found ']"),
        ("lcp58", CUBE.replace('"110",', '"110","110",', 1), 1, "expected ],[ but found ',"),
        ("lcp58", CUBE.replace("110", "120", 1), 1, """found '"120"""),
        ("lcp58", CUBE.replace(",", "，", 1), 1, "found '，"),
        ("lcp58", '[["11","11"]]', 1, "N from 3 to 10"),
        ("lcp58", '[["' + "1" * 11 + '"]]', 1, "N from 3 to 10"),
        ("lcp58", "\n\ntrue", 3, "expected [[ but found 'true'"),
        ("lcp58", "shapes " + CUBE, 1, "expected shapes=[["),
        ("p3969", "2\n1 1\n1\n", 3, "but found the end"),
        ("p3969", "1\n2 3\n111\n11\n1", 4, "expected a row's next 0 or 1"),
        ("p3969", "1\n2 3\n1111\n111\n", 3, "expected a space or a line end"),
        ("p3969", "1\n1 2\n12\n", 3, "found '2'"),
        ("p3969", "17\n", 1, "N from 1 to 16"),
        ("p3969", "9" * 30, 1, "N from 1 to 16"),
        ("p3969", "-1\n", 1, "found '-1'"),
        ("p3969", "1\n101 1\n", 2, "from 1 to 100"),
        ("p3969", "1\n0 1\n", 2, "from 1 to 100"),
        ("p3969", "1\n1 2\n00\n", 2, "a piece with a 1"),
        ("p3969", "0\n" + BOARD, 1, "a 0 with nothing after it"),
    ],
)
def test_bad_input_keeps_earlier_answers_and_names_case_line_and_cause(
    submit, name, bad, line, cause
):
    case, answer = GOOD[name]
    output, error = submit(name, case * 100 + bad)
    assert output == answer * 100
    assert error.startswith(f"case 101, line {100 * len(case.splitlines()) + line}: ")
    assert cause in error


@pytest.mark.parametrize("name", PROBLEMS)
def test_damaged_input_is_refused_or_answered_just_as_the_reference_does(submit, name):
    rng, outcomes = Random(1), Counter()
    short = [case for case in generated(name)[0] if len(case) < 200]
    for _ in range(1500):
        text = rng.choice(short)
        at = rng.randrange(len(text))
        damage = rng.choice(["", "0", "1", "0", "1", "2", " ", "\n", "\0", ",", "]", "'", "é"])
        text = text[:at] + damage + rng.choice([text[at:], text[at + 1 :], text[at + 1 :], ""])
        output, error = submit(name, text)
        try:
            expected = problem(name).solve(text)
        except ValueError:
            assert error, text
        else:
            assert (output, error) == (expected, None), text
        outcomes[bool(error)] += 1
    assert min(outcomes[True], outcomes[False]) > 100


def test_compose_cube_answers_as_the_reference_does_with_a_bool():
    for text, answer in zip(*generated("lcp58"), strict=True):
        assert main_lcp58.Solution().composeCube(json.loads(text)) is json.loads(answer)


@pytest.mark.parametrize(
    "shapes",
    [
        [],
        None,
        [["111"] * 3] * 5,
        [["111"] * 2] * 6,
        [["11"] * 2] * 6,
        [["1" * 11] * 11] * 6,
        [[111] * 3] * 6,
        *([["111", row, "111"]] * 6 for row in ("121", "1_1", " 11", "0b1", "１１１", "1111")),
    ],
)
def test_compose_cube_raises_value_error(shapes):
    with pytest.raises(ValueError, match="six N x N pieces"):
        main_lcp58.Solution().composeCube(shapes)


def most_steps(name, stdin):
    """Of any one case: the cube's candidate walls, or the board's placements."""
    module, counts = importlib.import_module(f"main_{name}"), [0]
    search = module.search

    class CountedReads(bytes):
        def __getitem__(self, index):
            counts[-1] += 1
            return super().__getitem__(index)

    class CountedWrites(list):
        def __setitem__(self, index, value):
            counts[-1] += 1
            super().__setitem__(index, value)

    def counting(*arguments):
        named = inspect.signature(search).bind(*arguments).arguments
        counts.append(0)
        if name == "p3969":
            return search(**named | {"moves": CountedWrites(named["moves"])})
        with patch.object(module, "POSE_OF", CountedReads(module.POSE_OF)):
            return search(**named)

    with patch.object(module, "search", counting):
        module.answer(bytearray(stdin.rstrip()), module.solve)
    return max(counts)


def test_the_prunings_hold_the_cube_to_1557_walls():
    assert most_steps("lcp58", MOST_WALLS.encode()) == 1557


@pytest.mark.parametrize(
    ("name", "pair", "most"),
    [
        ("lcp58", "worst/most-walls-n10", 1557),
        ("p3969", "worst/annealed", 3597),
        ("p3969", "worst/most-steps-loose", 26395),
        ("p3969", "worst/fifteen-cells", 0),
    ],
)
def test_the_prunings_hold_the_worst_cases_to_the_figures_on_their_pages(name, pair, most):
    assert most_steps(name, shipped(name, f"{pair}.in")) == most
