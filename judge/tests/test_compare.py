"""The comparison rules, and what a WA says."""

import re
from random import Random

import pytest

from judge.grading.compare import compare
from judge.output.evidence import of_difference
from judge.problem.settings import RULES, Settings


def worded(answer, output, **rule):
    difference = compare(answer, output, Settings(**rule))
    return difference and of_difference(difference)


@pytest.mark.parametrize(
    ("output", "accepted_by"),
    [
        (b"a b\nc\n", "lines tokens exact"),
        (b"a b\nc", "lines tokens"),
        (b"a b \r\nc\n\n \r\n", "lines tokens"),
        (b"a b\t\nc\n", "tokens"),
        (b"a b\nc\t", "tokens"),
        (b"a b\nc\n\t\n", "tokens"),
        (b"a b\v\nc\f\n", "tokens"),
        (b"a  b\nc\n", "tokens"),
        (b" a b\nc\n", "tokens"),
        (b"a b c\n", "tokens"),
        (b"a b\n\nc\n", "tokens"),
        (b"\na b\nc\n", "tokens"),
        (b"A b\nc\n", ""),
        (b"ab\nc\n", ""),
        (b"a b\n", ""),
        (b"a b\nc\nd\n", ""),
        (b"a b\nc\0\n", ""),
        (b"", ""),
    ],
)
def test_rules(output, accepted_by):
    accepted = [rule for rule in RULES if not worded(b"a b\nc\n", output, compare=rule)]
    assert accepted == accepted_by.split()
    assert bool(worded(b"a b\nc\n", output)) == ("lines" not in accepted)


@pytest.mark.parametrize("rule", RULES)
@pytest.mark.parametrize(
    ("answer", "output", "passes"),
    [
        (b"1.0000000", b"1.0", True),
        (b"1", b"1.000001", True),
        (b"1", b"1.000002", False),
        (b"0", b"-1e-7", True),
        (b"2e9", b"2000001999", True),
        (b"2e9", b"2000002001", False),
        (b"x 1.5 y 2", b"x 1.50 y 2.", True),
        (b"x 1.5 y 2", b"x 1.50 z 2", False),
        (b"1.5 2", b"1.50", False),
        (b"1.5", b"1.50 2", False),
        (b"#1.0", b"#1.00", False),
        (b"[0.50000,2.00000]", b"[0.5,2.0]", True),
        (b"[0.50000,2.00000]", b"[0.5,2.1]", False),
        (b"[0.50000,2.00000]", b"[0.5,2.0,]", False),
        (b"[0.50000,2.00000]", b"(0.5,2.0)", False),
        (b"[0.50000,2.00000]", b"[0.5, 2.0]", False),
        (b"[[1.00],[2.00]]", b"[[1.0],[2.0]]", True),
        (b"[[1.0],[2.0]]", b"[[1.0,2.0]]", False),
        (b"(1.00, -2.00) {3.00}", b"(1.0, -2.0) {3.0}", True),
        (b"3,05", b"3,5", False),
        (b"3,5", b"3,05", False),
        (b"1,000,000", b"1,0,0", False),
        (b"3,05 1,000 0.50", b"3,05 1,000 0.5", True),
        (b"0.333333,09:30", b"0.3333333,09:30", True),
        (b"0.333333,09:30", b"0.3334,09:30", False),
        (b"0.333333,09:30", b"0.3333333,9:30", False),
        (b"[1.0,12.5]", b"[1,12.50]", True),
        (b"[1.0,0.5,0]", b"[1,0.50,0.0]", True),
        (b"[1.0,0.5,0]", b"[1,0.50,0.1]", False),
        (b"1e999", b"2e999", False),
        (b"nan", b"nan", True),
        *((b"10", word, False) for word in (b"nan", b"inf", b"1_0", b"1e999", "１０".encode())),
    ],
)
def test_tolerance(rule, answer, output, passes):
    assert bool(worded(answer + b"\n", output + b"\n", compare=rule, tolerance=1e-6)) != passes


@pytest.mark.parametrize(("output", "passes"), [(b"50", True), (b"200", False)])
def test_the_tolerance_is_relative_to_the_answer(output, passes):
    assert bool(worded(b"100", output, tolerance=0.5)) != passes


def test_a_lenient_rule_points_at_the_first_word_that_it_cannot_forgive():
    lenient = {"tolerance": 1e-6, "ignore_case": True}
    assert not worded("Ja 1.5 Ä\n".encode(), "JA 1.500 ä\n".encode(), **lenient)
    assert worded(b"Ja 1.5 2\n", b"JA 1.500 3\n", **lenient).startswith("line 1, column 10 ")
    assert worded(b"Ja 1.5\n", b"JA  1.5\n", **lenient)


def test_the_wrong_number_in_a_list_is_pointed_at():
    detail = worded(b"[0.50000,2.00000]\n", b"[0.5,2.1]\n", tolerance=1e-5)
    assert detail.startswith("line 1, column 6 ")


def test_a_line_of_padded_fields_is_compared_field_by_field():
    fields = b",05" * 100_000
    detail = worded(b"1" + fields + b",06\n", b"1.0" + fields + b",07\n", tolerance=1e-6)
    assert detail.startswith("line 1, column 300004 ")


def test_a_huge_output_still_gets_its_first_difference():
    answer = b"1\n" * 2_000_000
    assert worded(answer, b"1\n2\n" + answer).startswith("line 2, column 1\n")
    assert worded(answer, answer + b"2").startswith("line 2000001, column 1 (1 line differs)")


def test_a_difference_deep_in_a_long_file():
    lines = [b"%d\n" % number for number in range(1, 100_001)]
    answer = b"".join(lines)
    lines[50_000], lines[70_000] = b"50091\n", b"x\n"
    assert worded(answer, b"".join(lines)).split("\n") == [
        "line 50001, column 4 (2 lines differ)",
        'expected  "50001"',
        'actual    "50091"',
        "              ^",
    ]


def test_a_difference_deep_in_a_long_line():
    half = b"a" * 500_000
    title, expected, actual, caret = worded(half + b"X" + half, half + b"Y" + half).split("\n")
    assert title.startswith("line 1, column 500001")
    assert (expected[caret.index("^")], actual[caret.index("^")]) == ("X", "Y")
    assert len(actual) < 100


@pytest.mark.parametrize(
    ("output", "hint"),
    [
        (b"YES 1\nno\n", "letter case"),
        (b"Yes  1\nNo\n", "spacing"),
        (b"Yes 1 No\n", "spacing"),
        (b"Yes 1\n", None),
        (b"Yes 1\nNo\nNo\n", None),
        (b"", "printed nothing"),
        (b"Yes 2\nNo\n", None),
        (b"Yes 1\nNot\n", None),
        (b"Yes 1\nN\n", None),
    ],
)
def test_hints(output, hint):
    detail = worded(b"Yes 1\nNo\n", output)
    assert hint in detail.partition("hint: ")[2] if hint else "hint" not in detail


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        (b"a\tb", r"a\tb"),
        (b"a b\t\n", r"a b\t"),
        (b"a b\0", r"a b\x00"),
        (b"a \xffb", r"a \xffb"),
        (b"a\rb", r"a\rb"),
        ("a\u00a0b".encode(), r"a\u00a0b"),
        ("a \u200bb".encode(), r"a \u200bb"),
        ("\ufeffa b".encode(), r"\ufeffa b"),
        ("\u0430 b".encode(), r"\u0430 b"),
        ("a 是".encode(), "a 是"),
    ],
)
def test_what_cannot_be_seen_is_escaped(output, shown):
    assert f'actual    "{shown}"' in worded(b"a b\n", output)


@pytest.mark.parametrize("rule", RULES)
def test_the_two_sides_never_look_alike(rule):
    rng = Random(rule)
    bits = [b"a", b"a", b" ", b"\n", b"\r", b"\t", b"\\", b"t", b"\xff", b"\xc2\xa0", b"\0"]
    bits += ["是".encode(), "昰".encode(), b"\xa0"]
    plain = {
        "exact": bytes,
        "tokens": bytes.split,
        "lines": lambda data: re.sub(rb"[ \r]+\n", b"\n", data + b"\n").rstrip(b"\n"),
    }[rule]
    for _ in range(3000):
        answer, output = (b"".join(rng.choices(bits, k=rng.randrange(5))) for _ in "ab")
        difference = worded(answer, output, compare=rule)
        assert (difference is None) == (plain(answer) == plain(output))
        if difference:
            sides = {line[:10]: line[10:] for line in difference.split("\n")}
            assert sides["expected  "] != sides["actual    "], (answer, output)
            assert all(line.isprintable() for line in difference.split("\n"))
