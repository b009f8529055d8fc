"""A driver includes the attempt or is linked with it, and never passes one that it leaves out."""

import os
from pathlib import Path

import pytest
from support import call, needs

pytestmark = needs("c++")
GRADER = """
#include <cassert>
#include <cstdio>
static int N;
int twice(int x);
int main() { assert(scanf("%d", &N) == 1); printf("%d", twice(N)); }
"""
STDIO = "#include <cstdio>\n"
INCLUDE = "#include SOLUTION\n"
MODEL = '#include "model.cpp"\n'
TWICE = "int twice(int x) { return 2 * x; }\n"
CLASS = "struct Solution { int twice(int x) { return 2 * x; } };\n"
CALLS_FUNCTION = 'int main() { printf("%d", twice(21)); }\n'
CALLS_CLASS = 'int main() { printf("%d", Solution().twice(21)); }\n'
ADVICE = "`#include SOLUTION`"

each_command = pytest.mark.parametrize("command", ["run", "rehearse"])
each_kind = pytest.mark.parametrize(
    ("source", "main"), [(TWICE, CALLS_FUNCTION), (CLASS, CALLS_CLASS)], ids=["function", "class"]
)


@pytest.fixture
def judged(project):
    def result(driver, source, command="run", name="a.cpp", **env):
        project.write("testcases/p/helpers/driver.cpp", driver)
        project.write(name, source)
        return project.judge(command, f"--solution={name}", **env)

    project.write("testcases/p/problem.toml", "driver = 'helpers/driver.cpp'")
    project.pair("1", "21", "42")
    return result


@each_command
@pytest.mark.parametrize(
    ("source", "status", "shown"),
    [
        (TWICE, 0, "1 of 1 pair"),
        ("int N;\n" + TWICE, 0, "1 of 1 pair"),
        ("#define NDEBUG\n" + TWICE, 0, "1 of 1 pair"),
        ('#include "task.h"\nint twice(int x) { return TWO * x; }', 0, "1 of 1 pair"),
        ("int twice(int x) { return x; }", 1, "WA"),
        ("int twice(int) { return 2 * N; }", 1, "error: "),
        ("int double_it(int x) { return 2 * x; }", 1, "twice(int)"),
        ("struct Solution {};\nint twice(int x) { return misspelt; }", 1, "misspelt"),
    ],
    ids=[
        "right",
        "a global of the grader's name",
        "a macro that would turn off the grader's assert",
        "a header beside the grader",
        "wrong",
        "uses the grader's static variable",
        "not the grader's function",
        "a typo beside a class",
    ],
)
def test_a_grader_works_as_it_comes(project, judged, command, source, status, shown):
    project.write("testcases/p/helpers/task.h", "const int TWO = 2;")
    result = judged(GRADER, source, command)
    assert (result.status, shown in result.out, ADVICE in result.out) == (status, True, False)


@each_command
@pytest.mark.parametrize(("standard", "status"), [("c++20", 0), ("c++17", 1)])
def test_a_grader_is_linked_under_the_sites_flags(project, judged, command, standard, status):
    settings = f"driver = 'helpers/driver.cpp'\ncpp.site = '-std={standard}'"
    project.write("testcases/p/problem.toml", settings)
    source = "#include <bit>\nint twice(int x) { return std::popcount(3u) * x; }"
    result = judged(GRADER, source, command)
    assert (result.status, "popcount" in result.out) == (status, bool(status))


@pytest.mark.parametrize("aside", [f"// {INCLUDE}", f"#ifdef LOCAL\n{INCLUDE}#endif"])
def test_an_include_that_is_not_compiled_does_not_count(judged, aside):
    assert judged(GRADER + aside, "int N;\n" + TWICE).status == 0


@pytest.mark.parametrize("name", ["a.cpp", "-a.cpp", "my $1 #2/../我的 #2.cpp"])
@pytest.mark.parametrize("last", ["", INCLUDE, '#include "last.h"'], ids=["none", "own", "header"])
def test_any_driver_takes_any_name(project, judged, last, name):
    project.write("testcases/p/helpers/last.h", INCLUDE)
    assert judged(GRADER + last, TWICE, name=name).status == 0


@pytest.mark.parametrize(
    ("driver", "verdict"), [(GRADER + INCLUDE, "AC"), (INCLUDE + GRADER, "WA")], ids=["last", "top"]
)
def test_an_included_attempts_macros_reach_only_what_is_below_it(judged, driver, verdict):
    assert f"{verdict}   p/1" in judged(driver, "#define NDEBUG\n" + TWICE).out


def test_a_driver_may_demand_a_macro_of_the_attempt(judged):
    driver = f"{GRADER}{INCLUDE}#ifndef SIZE\n#error no SIZE\n#endif"
    assert judged(driver, "#define SIZE 9\n" + TWICE).status == 0
    assert "no SIZE" in judged(driver, TWICE).out


@each_command
@each_kind
@pytest.mark.parametrize("aside", ["", f"// {INCLUDE}"], ids=["no mention", "commented out"])
def test_a_driver_that_needs_no_attempt_is_refused_with_advice_that_works(
    project, judged, command, aside, source, main
):
    project.write("testcases/p/helpers/model.cpp", source)
    driver, wrong = STDIO + aside + MODEL + main, source.replace("2 * x", "x")
    result = judged(driver, wrong, command)
    assert (result.status, "builds, but without the file to judge" in result.out) == (1, True)
    assert f"replace the line that includes a solution with {ADVICE}" in result.out
    assert "WA" in judged(driver.replace(MODEL, INCLUDE), wrong, command).out
    assert judged(driver.replace(MODEL, INCLUDE), source, command).status == 0


@each_command
@each_kind
@pytest.mark.parametrize("line", ["", f"// {INCLUDE}"], ids=["none", "comment"])
def test_a_driver_that_cannot_be_compiled_apart_gets_advice_that_works(
    judged, command, line, source, main
):
    result = judged(STDIO + line + main, source, command)
    assert (result.status, f"put {ADVICE} above the calling function" in result.out) == (1, True)
    assert judged(STDIO + INCLUDE + main, source, command).status == 0


@each_command
@pytest.mark.parametrize("last", ["", INCLUDE], ids=["linked", "included"])
def test_a_driver_with_a_missing_header_is_not_told_to_include(judged, command, last):
    result = judged('#include "task.h"\n' + GRADER + last, TWICE, command)
    assert (result.status, "task.h" in result.out, ADVICE in result.out) == (1, True, False)


def test_nor_is_one_that_includes_the_attempt_through_a_header(project, judged):
    project.write("testcases/p/helpers/last.h", INCLUDE)
    out = judged(GRADER + '#include "last.h"', "int twice(int x) { return misspelt; }").out
    assert ("misspelt" in out, ADVICE in out) == (True, False)


def test_a_missing_driver_is_named_and_not_told_to_include(project, judged):
    project.write("testcases/p/problem.toml", "driver = 'gone.cpp'")
    out = judged("", TWICE).out
    assert ("gone.cpp" in out, ADVICE in out) == (True, False)


@each_command
@pytest.mark.parametrize(
    "compiler",
    [
        "c++ -v",
        "c++ -MMD",
        "c++ mine.cpp",
        pytest.param("clang++ -v -MMD mine.cpp", marks=needs("clang++")),
        pytest.param("clang++ -Werror -Wl,-O1", marks=needs("clang++")),
    ],
)
@pytest.mark.parametrize(
    ("driver", "source", "status"),
    [
        (STDIO + INCLUDE + CALLS_CLASS, CLASS, 0),
        (GRADER, TWICE, 0),
        (STDIO + TWICE + CALLS_FUNCTION, "int twice(int x) { return x; }", 1),
    ],
    ids=["included", "linked", "left out"],
)
def test_the_users_flags_change_no_verdict_and_no_file(
    project, judged, command, compiler, driver, source, status
):
    project.write("mine.cpp", "int mine;")
    theirs = [project.write(name, "precious") for name in ("a-driver.d", "driver.d", "a.d")]
    assert judged(driver, source, command, CXX=compiler).status == status
    assert {path: path.read_text() for path in project.root.glob("*.d")} == dict.fromkeys(
        theirs, "precious"
    )


@each_command
@each_kind
@needs("clang++")
def test_clang_takes_a_backslash_in_the_name(judged, command, source, main):
    assert judged(STDIO + INCLUDE + main, source, command, "a\\b.cpp", CXX="clang++").status == 0


@each_command
@each_kind
@pytest.mark.skipif(not Path("/usr/share/i18n/locales/zh_CN").exists(), reason="needs locales")
def test_a_chinese_name_in_a_gbk_locale(project, tmp_path_factory, command, source, main):
    locales = tmp_path_factory.mktemp("locales")
    assert call(["localedef", "-i", "zh_CN", "-f", "GBK", locales / "zh_CN.GBK"]).status == 0
    project.write("testcases/p/problem.toml", "driver = 'driver.cpp'")
    project.write("testcases/p/driver.cpp", STDIO + INCLUDE + main)
    project.pair("1", "21", "42")
    name = os.fsdecode("题.cpp".encode("gbk"))
    project.write(name, source)
    env = {"LOCPATH": str(locales), "LC_ALL": "zh_CN.GBK", "PYTHONIOENCODING": "utf-8"}
    assert project.judge_apart(command, "--solution", name, **env).status == 0
