"""The comparison rules, and what a WA says."""

from random import Random

import pytest

from judge.compare import compare
from judge.settings import RULES


@pytest.fixture
def judged(project):
    def judge(answer, output, *options):
        project.pair(answer=answer)
        project.write("output", output)
        return project.report("--cmd", "cat output", *options)[0]

    return judge


@pytest.mark.parametrize(
    ("output", "accepted_by"),
    [
        (b"a b\nc\n", "lines tokens exact"),
        (b"a b\nc", "lines tokens"),
        (b"a b \t\r\nc\n\n \n", "lines tokens"),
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
def test_rules(judged, output, accepted_by):
    verdicts = {rule: judged(b"a b\nc\n", output, "--compare", rule)["verdict"] for rule in RULES}
    assert verdicts == {rule: "AC" if rule in accepted_by else "WA" for rule in RULES}
    assert judged(b"a b\nc\n", output)["verdict"] == verdicts["lines"]


def test_a_difference_deep_in_a_long_file(judged):
    lines = [b"%d\n" % number for number in range(1, 100_001)]
    answer = b"".join(lines)
    lines[50_000], lines[70_000] = b"50091\n", b"x\n"
    assert judged(answer, b"".join(lines))["detail"].split("\n") == [
        "line 50001, column 4 (2 lines differ)",
        'after     "50000"',
        'expected  "50001"',
        'actual    "50091"',
        "              ^",
    ]


def test_a_difference_deep_in_a_long_line(judged):
    half = b"a" * 500_000
    title, expected, actual, caret = judged(half + b"X" + half, half + b"Y" + half)["detail"].split(
        "\n"
    )
    assert title.startswith("line 1, column 500001")
    assert (expected[caret.index("^")], actual[caret.index("^")]) == ("X", "Y")
    assert len(actual) < 100


@pytest.mark.parametrize(
    ("output", "hint"),
    [
        (b"YES 1\nno\n", "letter case"),
        (b"Yes  1\nNo\n", "spacing"),
        (b"Yes 1 No\n", "spacing"),
        (b"Yes 1\n", "stops early"),
        (b"Yes 1\nNo\nNo\n", "goes on"),
        (b"", "printed nothing"),
        (b"Yes 2\nNo\n", None),
        (b"Yes 1\nNot\n", None),
        (b"Yes 1\nN\n", None),
    ],
)
def test_hints(judged, output, hint):
    detail = judged(b"Yes 1\nNo\n", output)["detail"]
    assert hint in detail.partition("hint: ")[2] if hint else "hint" not in detail


@pytest.mark.parametrize(
    ("output", "shown"),
    [
        (b"a\tb", r"a\tb"),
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
def test_what_cannot_be_seen_is_escaped(judged, output, shown):
    assert f'actual    "{shown}"' in judged(b"a b\n", output)["detail"]


@pytest.mark.parametrize("rule", RULES)
def test_the_two_sides_never_look_alike(rule):
    rng = Random(rule)
    bits = [b"a", b"a", b" ", b"\n", b"\r", b"\t", b"\\", b"t", b"\xff", b"\xc2\xa0", b"\0"]
    plain = {
        "exact": bytes,
        "tokens": bytes.split,
        "lines": lambda data: [line.rstrip() for line in data.rstrip().split(b"\n")],
    }[rule]
    for _ in range(3000):
        answer, output = (b"".join(rng.choices(bits, k=rng.randrange(5))) for _ in "ab")
        difference = compare(answer, output, rule)
        assert (difference is None) == (plain(answer) == plain(output))
        if difference:
            sides = {line[:10]: line[10:] for line in difference.text.split("\n")}
            assert sides["expected  "] != sides["actual    "], (answer, output)
            assert all(line.isprintable() for line in difference.text.split("\n"))
