"""The `stress` command and the shrinkers."""

import importlib
import random
import re
from itertools import count, islice, repeat
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from support import PLANTED_MISTAKES, PROBLEMS, ROOT

from judge import SetupError
from judge.diagnosis.hunt import Catch, hunt, minimise, real_failure
from judge.diagnosis.shrink import Failure, fewest
from judge.diagnosis.stream import case_stream
from judge.grading.trial import Case
from judge.grading.verdict import Outcome
from judge.problem.hooks import Hook, Hooks
from judge.problem.settings import Settings

LOOP = "import sys\nseen = 0\nfor a, b in (map(int, line.split()) for line in sys.stdin):\n    {}\n"


def stress(project, loop_body):
    project.write("mine.py", LOOP.format(loop_body))
    project.write("testcases/aplusb/problem.toml", "time_limit = 0.2")
    result = project.judge("stress", "aplusb", "--solution", "mine.py", "--seed", "7")
    assert result.status == 1
    assert "seed 7" in result.out
    return result.out, project.read("testcases/aplusb/stress/seed-7.in")


def test_a_right_solution_passes_and_nothing_is_saved(aplusb):
    before = aplusb.files()
    result = aplusb.judge("stress", "aplusb", "--seconds", "0.5")
    assert result.status == 0
    assert re.search(r"no failure in [\d,]+ cases, seed \d+", result.out)
    assert "note" not in result.out
    assert aplusb.files() == before


def hunt_among(generate, total, solve=str, check=None):
    """Hunt with a program that is always right, on a clock that ticks once for each case."""
    judged = []

    def judge(cases):
        judged.extend(cases)
        return Outcome("AC", load={"TLE": 0, "MLE": 0, "OLE": 0})

    hooks = Hooks(
        solve=Hook("", str, function=solve),
        check=Hook("", lambda reason: reason, function=check),
        generate=Hook("", str, function=lambda rng: generate(rng, len(judged))),
    )
    with patch("judge.diagnosis.hunt.time", SimpleNamespace(monotonic=lambda: len(judged))):
        cases = case_stream(hooks, Settings(), 1)
        return hunt(
            [SimpleNamespace(judge=judge, settings=Settings())],
            hooks,
            cases,
            total,
            lambda *_: None,
        )


@pytest.mark.parametrize(
    ("generate", "total", "seen"),
    [
        (lambda rng, tick: 7, 3, "2 of its first 3"),
        (lambda rng, tick: 7, 5000, "999 of its first 1,000"),
        (lambda rng, tick: (tick + 5) // 10, 100, "89 of its first 100"),
        (lambda rng, tick: tick // 3, 99, "66 of its first 99"),
        (
            lambda rng, tick: [3, 17, 3, 8, 0, 12, 8][tick // 145 % 7],
            1450,
            "993 of its first 1,000",
        ),
        (lambda rng, tick: "aaaabbbbaaaabbbb"[tick], 16, "12 of its first 16"),
    ],
    ids=["constant", "at length", "0.1 s a case", "0.3 s", "few values", "3 changes for 8"],
)
def test_a_constant_or_a_clock_is_refused(generate, total, seen):
    with pytest.raises(SetupError, match=f"repeated the case before in {seen} cases"):
        hunt_among(generate, total)


@pytest.mark.parametrize(
    "generate",
    [
        lambda rng, tick: 1000 if rng.random() > 0.1 else rng.randint(1, 1000),
        lambda rng, tick: rng.choice("aaab"),
        lambda rng, tick: random.choice("ab"),
        lambda rng, tick: tick // 2,
        lambda rng, tick: tick // 3 % 2,
    ],
    ids=["skewed", "tiny", "global random", "each case twice", "66 changes for 100"],
)
def test_one_that_changes_often_enough_is_not(generate):
    assert hunt_among(generate, 200) == (200, None)


def hunt_among_numbers(total, solve, check):
    numbers = count(1)
    return hunt_among(lambda rng, tick: next(numbers), total, solve, check)


@pytest.mark.parametrize("total", [100, 3000])
@pytest.mark.parametrize("check", [None, lambda *_: None], ids=["no check", "a check that accepts"])
def test_one_answer_to_a_whole_run_is_refused_and_shown(total, check):
    with pytest.raises(SetupError, match=f"gave this answer to all {total:,} cases:\n42\n"):
        hunt_among_numbers(total, lambda text: "42", check)


@pytest.mark.parametrize(
    ("total", "solve", "check"),
    [
        (99, lambda text: "42", None),
        (3000, lambda text: text == "1", None),
        (3000, lambda text: text == "1500", None),
        (3000, lambda text: text == "3000", None),
        (3000, lambda text: "", lambda text, output, _: None if output == text else "no"),
        (3000, lambda text: "42", lambda text, *_: "no" if text == "1500" else None),
    ],
    ids=["a short run", "first", "middle", "last", "check needs no answer", "check refuses once"],
)
def test_a_short_run_or_one_case_that_needs_another_answer_is_not(total, solve, check):
    assert hunt_among_numbers(total, solve, check) == (total, None)


@pytest.mark.parametrize(("command", "status"), [("cat", 2), ("true", 1)])
def test_a_stuck_generator_fails_the_run_but_hides_no_failure(
    project, monkeypatch, command, status
):
    ticks = count()
    monkeypatch.setattr("judge.diagnosis.hunt.time", SimpleNamespace(monotonic=ticks.__next__))
    project.write("testcases/p/problem.py", "solve = str\ngenerate = lambda rng: '1 2'")
    result = project.judge("stress", "p", f"--cmd={command}", "--seconds=30")
    assert (result.status, "no failure" in result.out) == (status, False)
    assert ("generate in testcases/p/problem.py repeated" in result.err) == (status == 2)


COUNTING = "import itertools\nnumbers = itertools.count(1)\n"
NUMBERED = COUNTING + "generate = lambda rng: str(next(numbers))\n"


@pytest.mark.parametrize(("empty", "status"), [(99, 0), (100, 2)])
def test_a_hundred_empty_cases_are_refused_before_anything_runs(project, empty, status):
    hooks = f"solve = str\ngenerate = lambda rng: '1' * (next(numbers) > {empty})\n"
    project.write("testcases/p/problem.py", COUNTING + hooks + "validate = int" * bool(status))
    result = project.judge("stress", "p", "--cmd=cat", "--seconds=1e-9")
    assert (result.status, bool(result.out)) == (status, not status)
    assert ("a generator program must print its case" in result.err) == bool(status)


def test_a_generator_that_is_often_empty_serves_on_every_seed():
    def generate(rng):
        return "1\n" * rng.randint(0, 3)

    hooks = Hooks(solve=Hook("", str, function=str), generate=Hook("", str, function=generate))
    for seed in range(200):
        rng, cases = Random(seed), islice(case_stream(hooks, Settings(), seed), 9)
        assert [case.text for case in cases] == [generate(rng) for _ in range(9)]


@pytest.mark.parametrize("empty", ["", "\n", " \r\n"])
@pytest.mark.parametrize(("blanks", "status"), [(99, 1), (100, 2)])
def test_a_hundred_blank_answers_are_refused_before_anything_runs(project, empty, blanks, status):
    solve = f"solve = lambda text: text if int(text) > {blanks} else {empty!r}"
    project.write("testcases/p/problem.py", NUMBERED + solve)
    result = project.judge("stress", "p", "--cmd=cat")
    assert (result.status, bool(result.out)) == (status, status == 1)
    assert ("a reference program must read stdin and print" in result.err) == (status == 2)


@pytest.mark.parametrize(("command", "status"), [("echo", 0), ("true", 1)])
def test_under_exact_an_empty_line_is_an_answer(project, command, status):
    project.write("testcases/p/problem.toml", "compare = 'exact'")
    project.write("testcases/p/problem.py", NUMBERED + "solve = lambda text: '\\n'")
    assert project.judge("stress", "p", f"--cmd={command}", "--seconds=1e-9").status == status


@pytest.mark.parametrize(
    ("command", "wrong_on"),
    [("sed -n /0$/p", None), ("sed -n /[07]$/p", 7), ("true", 10)],
    ids=["right", "prints on a case that was looked at", "never prints"],
)
def test_nine_answers_in_ten_may_be_empty(project, monkeypatch, command, wrong_on):
    monkeypatch.setattr("judge.diagnosis.hunt.time", SimpleNamespace(monotonic=count().__next__))
    solve = "solve = lambda text: '' if int(text) % 10 else text"
    project.write("testcases/p/problem.py", NUMBERED + solve)
    result = project.judge("stress", "p", f"--cmd={command}", "--seconds=60")
    saved = [int(path.read_text()) for path in project.root.glob("testcases/p/stress/*.in")]
    assert (result.status, saved) == ((1, [wrong_on]) if wrong_on else (0, []))
    assert (f"WA   within {wrong_on} cases" in result.out) == bool(wrong_on)


@pytest.mark.parametrize(("command", "status"), [("cat", 0), ("true", 1), ("echo 0", 1)])
def test_a_check_that_needs_no_answer_needs_no_reference_that_prints(project, command, status):
    check = "check = lambda input, output, answer: None if output == input else 'no'"
    project.write("testcases/p/problem.py", f"{NUMBERED}solve = lambda text: ''\n{check}")
    assert project.judge("stress", "p", f"--cmd={command}", "--seconds=0.05").status == status


@pytest.mark.parametrize("fatal", [1, 2, 5])
@pytest.mark.parametrize("fault", ["1 / 0", "None"])
def test_the_case_on_which_the_reference_fails_is_shown_with_the_seed(project, fatal, fault):
    solve = f"solve = lambda text: {fault} if int(text) == {fatal} else text"
    project.write("testcases/p/problem.py", NUMBERED + solve)
    result = project.judge("stress", "p", "--cmd=cat", "--seed=77", "--seconds=99")
    assert (result.status, "solve in testcases/p/problem.py" in result.err) == (2, True)
    assert result.err.endswith(f"from seed 77:\n{fatal}\n")


def test_a_long_case_on_which_the_reference_fails_is_cut_to_its_ends(project):
    generate = "generate = lambda rng: 'first\\n' + '1\\n' * 9999 + '2 ' * 9999 + 'last'"
    project.write("testcases/p/problem.py", f"solve = int\n{generate}")
    err = project.judge("stress", "p", "--cmd=cat").err
    assert (":\nfirst\n" in err, err.endswith(" last\n"), len(err) < 2000) == (True, True, True)


def test_a_shrunk_case_on_which_the_reference_fails_is_shown_too(project):
    hooks = "solve = lambda text: str(1 / int(text))\nshrink = lambda case: ['0']"
    project.write("testcases/p/problem.py", NUMBERED + hooks)
    result = project.judge("stress", "p", "--cmd=cat", "--seed=77")
    assert (result.status, result.err.endswith("from shrink:\n0\n")) == (2, True)
    assert "seed 77; saved as" in result.out


@pytest.mark.parametrize("wrong_on", [1, 2])
def test_the_cases_that_test_the_hooks_are_judged_too(project, wrong_on):
    hooks = """
        import itertools
        solve, counter = str, itertools.count(1)
        generate = lambda rng: f"{next(counter)}\\n"
    """
    project.write("testcases/p/problem.py", hooks)
    command = f"--cmd=sed s/^{wrong_on}$/0/"
    assert project.judge("stress", "p", command, "--seconds=1e-9", "--seed=1").status == 1
    assert project.read("testcases/p/stress/seed-1.in") == f"{wrong_on}\n"


BY_LINES = """
split = lambda text: text.splitlines(True)
solve = lambda text: "\\n".join(f"{len(line)}\\0" for line in text.splitlines())
"""
LENGTHS = "for number, line in enumerate(open(0)): print(len(line.strip()) + ({}), end='\\0\\n')"


@pytest.mark.parametrize("hook", ["generate", "like_site"])
@pytest.mark.parametrize(("error", "saved"), [(0, []), (1, ["aaa\0\n", "4\0\n"])])
def test_cases_and_answers_with_a_nul_are_joined_line_by_line(project, hook, error, saved):
    cases = f"{hook} = lambda rng: 'a' * (2 + next(numbers)) + '\\0'"
    project.write("testcases/p/problem.py", COUNTING + BY_LINES + cases)
    project.write("a.py", LENGTHS.format(error))
    assert project.judge("stress", "p", "--solution=a.py", "--seconds=0.1").status == error
    assert [path.read_text() for path in sorted(project.root.glob("*/p/stress/*"))] == saved


@pytest.mark.parametrize("smaller", ["a\0", "ab"], ids=["NUL", "text"])
def test_shrunk_cases_are_joined_line_by_line_too(project, smaller):
    cases = f"generate = lambda rng: 'abc'\nshrink = lambda case: [{smaller!r}]"
    project.write("testcases/p/problem.py", BY_LINES + cases)
    project.write("a.py", LENGTHS.format("number > 0"))
    assert project.judge("stress", "p", "--solution=a.py", "--seed=1").status == 1
    assert project.read("testcases/p/stress/seed-1.in") == f"{smaller}\n" * 2
    assert project.read("testcases/p/stress/seed-1.out") == "2\0\n" * 2


@pytest.mark.parametrize(("command", "status"), [("head -c 4", 0), ("head -c 4; echo", 1)])
def test_with_no_split_binary_cases_and_answers_keep_their_bytes(project, command, status):
    hooks = "solve = lambda text: text[:4]\ngenerate = lambda rng: chr(next(numbers)) + '\\0' * 3"
    project.write("testcases/p/problem.py", COUNTING + hooks)
    project.write("testcases/p/problem.toml", "compare = 'exact'")
    result = project.judge("stress", "p", f"--cmd=sh -c '{command}'", "--seconds=1e-9")
    saved = [path.read_bytes() for path in project.root.glob("testcases/p/stress/*")]
    assert (result.status, saved) == (status, [b"\1\0\0\0"] * 2 * status)


def test_a_seed_repeats_a_generator_that_uses_the_global_random(project):
    hooks = """
        import random
        at_import, solve = random.random(), str
        generate = lambda rng: f"{at_import} {random.random()}"
    """
    project.write("testcases/p/problem.py", hooks)
    for options in ["--seed=1"], ["--seed=1"], ["--seed=2"], [], []:
        assert project.judge("stress", "p", "--cmd=true", *options).status == 1
    saved = {path.stem: path.read_text() for path in project.root.glob("testcases/p/stress/*.in")}
    assert saved["seed-1"] == saved["seed-1-2"]
    assert len(set(saved.values())) == 4


@pytest.mark.parametrize("name", PROBLEMS)
@pytest.mark.parametrize("attempt", [False, True], ids=["submission", "attempt"])
def test_our_own_generators_are_not_refused(project, name, attempt):
    project.copy_problem(name)
    options = ["--solution", f"main_{name}.py"] if attempt else []
    result = project.judge("stress", name, "--seconds=0.3", "--seed=1", *options)
    assert (result.status, "no failure" in result.out) == (0, True)


@pytest.mark.parametrize(
    ("fault", "verdict"),
    [
        ("print(0)", "WA"),
        ("exit(1)", "RE"),
        pytest.param("all(iter(lambda: 1, 0))", "TLE", marks=pytest.mark.slow),
    ],
)
def test_a_failure_is_shrunk_and_saved_with_the_references_answer(aplusb, fault, verdict):
    out, saved = stress(aplusb, f"{fault} if a > 0 else print(a + b)")
    assert f"\n{verdict} " in out
    assert saved == "1 0\n"
    assert aplusb.read("testcases/aplusb/stress/seed-7.out") == "1\n"


def test_state_between_cases_is_shrunk_to_the_shortest_run(aplusb):
    out, saved = stress(aplusb, "seen += 1; print(a + b + (seen == 3))")
    assert "case 3 passes alone, and fails after cases 1, 2" in out
    assert saved == "0 0\n" * 3


@pytest.mark.parametrize(
    ("batch", "found"),
    [
        ("slow slow slow slow", None),
        ("slow slow slow wrong", ("WA", ["wrong"])),
        ("slow slow endless slow", ("TLE", ["endless"])),
        ("quick quick trap quick", ("TLE", ["trap", "quick"])),
        ("trap slow", ("TLE", ["trap", "slow"])),
    ],
)
def test_a_batch_too_long_for_the_limit_is_no_tle_and_is_still_checked(batch, found):
    def judge(cases, factor=1):
        load = sum({"slow": 0.6, "wrong": 0.6, "endless": 9}.get(case, 0.01) for case in cases)
        load += 9 * ("trap" in cases[:-1])  # hangs on the case after it
        return Outcome(
            "TLE" if load > factor else "WA" if "wrong" in cases else "AC", load={"TLE": load}
        )

    cases = batch.split()
    failure = real_failure(SimpleNamespace(judge=judge), Failure(cases, judge(cases)))
    assert (failure and (failure.outcome.verdict, failure.cases)) == found


@pytest.mark.parametrize(
    ("verdict_at", "broken_at"),
    [
        (lambda n: "WA", lambda n: ["too small"] if n < 5 else []),
        (lambda n: "RE" if n < 5 else "WA", lambda n: []),
    ],
    ids=["within the statement", "the same verdict"],
)
def test_shrinking_keeps(verdict_at, broken_at):
    hooks = Hooks(
        shrink=lambda text: [f"{n}\n" for n in range(int(text))],
        validate=lambda text: broken_at(int(text)),
        solve=str,
    )
    target = SimpleNamespace(judge=lambda cases: Outcome(verdict_at(int(cases[0].text))))
    trail = []
    assert minimise(Catch(target, Failure([Case("9\n", "")], Outcome("WA"))), hooks, trail.append)
    assert trail[-1].cases == [Case("5\n", "5\n")]


BIG_CASES = """
split = lambda text: text.splitlines(True)
generate = lambda rng: "7 " * 60_000 + str(rng.randrange(99))
solve = lambda text: "".join(f"{line.split()[-1]}\\n" for line in split(text))
"""
HOARDER = "for line in open(0): kept.append(b'x' * ({} << 20)); print(line.split()[-1])"


@pytest.mark.parametrize(("megabytes", "status"), [(12, 0), (60, 1)], ids=["batch", "one case"])
def test_memory_is_a_fault_only_if_the_size_of_the_batch_is_not_the_cause(
    project, megabytes, status
):
    project.write("testcases/p/problem.py", BIG_CASES)
    project.write("testcases/p/problem.toml", "memory_limit = 50")
    project.write("main_p.py", "kept = []\n" + HOARDER.format(megabytes))
    result = project.judge("stress", "p", "--seconds=0.5")
    assert (result.status, "\nMLE " in result.out) == (status, bool(status))


@pytest.mark.parametrize(
    ("length", "memory", "sizes"),
    [(1, 0.1, [4, 16, 64]), (1, 0.75, [4, 4, 4]), (1 << 20, 0.1, [4, 4, 4])],
    ids=["room to grow", "little memory left", "long cases"],
)
def test_a_batch_grows_only_while_there_is_room(length, memory, sizes):
    def judge(cases):
        seen.append(len(cases))
        if len(seen) == len(sizes):
            raise KeyboardInterrupt
        return Outcome("AC", load={"TLE": 0, "MLE": memory, "OLE": 0})

    seen = []
    hooks, cases = SimpleNamespace(split=True, check=None), repeat(Case("x" * length, ""))
    with pytest.raises(KeyboardInterrupt):
        hunt(
            [SimpleNamespace(judge=judge, settings=Settings())], hooks, cases, 999, lambda *_: None
        )
    assert seen == sizes


def test_a_case_on_which_the_check_crashes_is_shown_and_saved(aplusb):
    check = "check = lambda input, output, answer: None if int(output) == int(answer) else 'no'"
    hooks = aplusb.read("testcases/aplusb/problem.py") + "del split\n"
    hooks += "solve = lambda text: str(sum(map(int, text.split())))\nvalidate = None\n"
    aplusb.write("testcases/aplusb/problem.py", hooks + check)
    out, saved = stress(aplusb, "a > 0 or print(a + b)")
    assert "input     1 0\n     expected  1\n     actual    (nothing)\n     JE: check in" in out
    assert saved == "1 0\n"


@pytest.mark.parametrize(
    ("part", "status"),
    [
        ("shrink = lambda case: __import__('signal').raise_signal(2)", 130),
        ("shrink = lambda case: 1 / 0", 2),
        ("draw = lambda case: 1 / 0", 2),
    ],
)
def test_a_failure_is_saved_whatever_happens_next(aplusb, part, status):
    aplusb.write("testcases/aplusb/problem.py", aplusb.read("testcases/aplusb/problem.py") + part)
    assert aplusb.judge("stress", "aplusb", "--cmd", "cat").status == status
    assert list(aplusb.verdicts("--cmd", "cat").values()) == ["WA"]


def test_the_same_seed_finds_the_same_case_and_overwrites_nothing(aplusb):
    for _ in range(2):
        _, saved = stress(aplusb, "print(a + b + (a % 50 == 49))")
    assert aplusb.read("testcases/aplusb/stress/seed-7-2.in") == saved


def test_our_own_submission_meets_every_folders_environment(aplusb):
    aplusb.write("testcases/aplusb/fast/problem.toml", "[env]\nMODE = '1'")
    aplusb.pair("fast/1", "1 1", "2", "aplusb")
    aplusb.write("main_aplusb.py", "import os\n" + LOOP.format("print(os.getenv('MODE', a + b))"))
    result = aplusb.judge("stress", "aplusb", "--seed", "7")
    assert result.status == 1
    assert aplusb.verdicts("--case", "fast/stress") == {"fast/stress/seed-7": "WA"}


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("generate = str", "define solve("),
        ("solve = str", "define generate("),
        ("solve = str\ngenerate = lambda rng: 5", "returned int, not str"),
        ("solve = str\ngenerate = lambda rng: 1 / 0", "problem.py, line 2"),
        ("solve = lambda text: text[0]\ngenerate = split = lambda _: '1'", "remove split"),
        ("solve = generate = lambda _: 'x'\nvalidate = int", "malformed case"),
        ("solve = generate = str\ncheck = lambda input, output, answer: 1 / 0", "check in"),
        ("import gone", "ModuleNotFoundError"),
    ],
)
def test_a_missing_or_broken_part_is_named(aplusb, code, cause):
    aplusb.write("testcases/aplusb/problem.py", code)
    result = aplusb.judge("stress", "aplusb")
    assert result.status == 2
    assert cause in result.err
    assert "this case" not in result.err


@pytest.mark.slow
@pytest.mark.parametrize("source", PLANTED_MISTAKES, ids=lambda path: path.stem)
def test_each_planted_mistake_is_found_and_shrunk_to_one_valid_case(project, source):
    name = source.parents[1].name
    problem = importlib.import_module(f"testcases.{name}.problem")
    project.copy_problem(name, "wrong")
    declared = re.search(r"verdict: (\w+)", project.read(source))[1]
    project.write(
        f"testcases/{name}/problem.toml", f"time_limit = {0.3 if declared == 'TLE' else 9}"
    )
    options = ["--seed=1", "--seconds=99", *(["--extra"] if declared == "TLE" else [])]
    result = project.judge("stress", name, "--solution", source, *options)
    assert f"\n{declared} " in result.out
    assert "#1" in result.out
    saved = project.read(f"testcases/{name}/stress/seed-1.in")
    assert (len(problem.split(saved)), problem.validate(saved)) == (1, [])
    if declared == "WA":
        smaller = [case for case in problem.shrink(saved) if not problem.validate(case)]
        project.pair("smaller", "".join(smaller), problem.solve("".join(smaller)), name)
        verdicts = project.verdicts("--solution", source)
        assert verdicts == {"smaller": "AC", "stress/seed-1": "WA"}


@pytest.mark.parametrize("name", PROBLEMS)
def test_shrinking_always_takes_something_away(name):
    problem, rng = importlib.import_module(f"testcases.{name}.problem"), Random(1)
    parse = importlib.import_module(f"testcases.{name}.helpers.syntax").parse

    def size(text):
        [pieces] = parse(text)
        return len(pieces), str(pieces).count("1")

    for case in (problem.generate(rng) for _ in range(30)):
        assert all(size(smaller) < size(case) for smaller in problem.shrink(case))


def follow_the_recipe(project, brute):
    manual = (ROOT / "testcases/README.md").read_text(encoding="utf-8")
    project.write("testcases/p/problem.py", re.search(r"(?s)对拍.*?```python\n(.*?)```", manual)[1])
    project.write("testcases/p/gen", "#!/bin/sh\necho $1; echo 0").chmod(0o755)
    project.write("testcases/p/brute", f"#!/bin/sh\n{brute}").chmod(0o755)


def test_the_manuals_recipe_calls_a_brute_force_and_a_generator(project):
    follow_the_recipe(project, "sort")
    assert project.judge("stress", "p", "--cmd=cat", "--seconds=0.1").status == 0
    assert "other words" in project.judge("stress", "p", "--cmd=head -1").out


@pytest.mark.parametrize(
    ("settings", "call"),
    [
        ("", ["stress", "p", "--cmd=echo garbage > sum.out"]),
        ("files = 'sum'", ["stress", "p", "--cmd=sort sum.in > sum.out"]),
        ("", ["add", "p", "new", "--input=input"]),
    ],
    ids=["a wrong attempt", "a right attempt", "add"],
)
def test_a_brute_force_that_writes_to_a_file_is_refused_until_it_prints(project, settings, call):
    follow_the_recipe(project, "sort > /dev/null")
    project.write("testcases/p/problem.toml", settings)
    project.write("input", "2\n1\n")
    before = project.files()
    result = project.judge(*call)
    assert (result.status, project.files()) == (2, before)
    assert "a reference program must read stdin and print" in result.err
    follow_the_recipe(project, "sort")
    quick = ["--seconds=0.05"] if "stress" in call else []
    assert project.judge(*call, *quick).status == ("garbage" in call[-1])


def test_a_brute_force_that_reads_an_old_file_is_refused_until_it_reads_stdin(project, monkeypatch):
    monkeypatch.setattr("judge.diagnosis.hunt.time", SimpleNamespace(monotonic=count().__next__))
    follow_the_recipe(project, "sort < input.txt")
    project.write("input.txt", "2\n1\n")
    before, call = project.files(), ("stress", "p", "--seconds=400", "--seed=1")
    result = project.judge(*call, "--cmd=cat input.txt")
    assert (result.status, "no failure" in result.out, project.files()) == (2, False, before)
    assert re.search(r"solve in \S+ gave this answer to all 1\d\d cases:\n1\n2\n", result.err)
    follow_the_recipe(project, "sort")
    assert project.judge(*call, "--cmd=cat input.txt").status == 1
    assert project.judge(*call, "--cmd=cat").status == 0


def test_a_longer_run_is_advised_and_reaches_a_rare_answer():
    def solve(text):
        return "yes" if text == "300" else "no"

    with pytest.raises(SetupError, match="run for more seconds"):
        hunt_among_numbers(299, solve, None)
    assert hunt_among_numbers(300, solve, None) == (300, None)


def test_shrinking_says_each_size_once(aplusb, monkeypatch):
    monkeypatch.setattr("judge.output.screen.LINE_SECONDS", -1)
    code = aplusb.read("testcases/aplusb/problem.py")
    steps = "generate = lambda rng: f'{rng.randrange(15, 20)} 0'\n"
    steps += "shrink = lambda case: [f'{max(int(case.split()[0]) - 1, 0)} 0\\n']"
    aplusb.write("testcases/aplusb/problem.py", code + steps)
    out = aplusb.judge("stress", "aplusb", "--cmd=false", "--seed=1").out
    assert re.findall(r"shrunk to (\d+)", out) == ["4"]
    assert aplusb.read("testcases/aplusb/stress/seed-1.in") == "0 0\n"


def test_fewest_keeps_just_what_the_failure_needs():
    rng = Random(1)
    for _ in range(200):
        needed = set(rng.sample(range(60), rng.randint(1, 5)))
        assert fewest(range(60), needed.issubset) == sorted(needed)
