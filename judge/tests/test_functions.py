"""Bare C++ functions, which the problem's driver calls, as in an IOI task."""

import re

import pytest
from support import call, needs

pytestmark = needs("c++")
DRIVER = """
#include <cstdio>
#include SOLUTION
int main() { int x; scanf("%d", &x); printf("%d", twice(x)); }
"""
TWICE = "int twice(int x) { return 2 * x; }\n"
STDIO = "#include <cstdio>\n"


@pytest.fixture
def task(project):
    project.write("testcases/p/problem.toml", "driver = 'driver.cpp'")
    project.write("testcases/p/driver.cpp", DRIVER)
    project.pair("1", "21", "42")
    return project


@pytest.mark.parametrize(
    ("source", "verdict", "detail"),
    [
        (TWICE, "AC", ""),
        (TWICE + "// int main() {}\n#ifdef LOCAL\nint main() {}\n#endif", "AC", ""),
        (
            "namespace easy { int main(int x) { return 2 * x; } }\nauto twice = easy::main;",
            "AC",
            "",
        ),
        (
            "namespace easy { int main(int x) { puts(\"{\"); return '{'; } }\n" + TWICE,
            "AC",
            "",
        ),
        (
            "struct Easy { int main(); };\nint Easy::main() { return EOF; }\n" + TWICE,
            "AC",
            "",
        ),
        (TWICE + '#ifndef SOLUTION\nint main() { puts("own"); }\n#endif', "AC", ""),
        ("int twice(int x) { return x; }", "WA", '"21"'),
        ("int twice(int x) { return misspelt; }", "CE", "misspelt"),
        ("int double_it(int x) { return 2 * x; }  // int main() {}", "CE", "twice"),
        (STDIO + 'int main() { puts("42"); }', "AC", ""),
        (STDIO + TWICE + 'int main() { puts("own"); }', "WA", '"own"'),
        (TWICE + 'int main() { puts("42"); }', "CE", "puts"),
        (TWICE + 'int main(int, char**) { puts("42"); }', "CE", "puts"),
    ],
    ids=[
        "right",
        "a main that is not compiled",
        "a main in a namespace",
        "the same, with braces as text and the driver's include",
        "a main in a class",
        "a main that the driver turns off",
        "wrong",
        "an undeclared name",
        "not the driver's function",
        "a program",
        "a wrong program with a right function",
        "a program that lacks the driver's include",
        "the same with another main",
    ],
)
def test_a_file_with_no_main_goes_in_the_driver(task, source, verdict, detail):
    task.write("a.cpp", source)
    [pair] = task.report("--solution=a.cpp")
    assert (pair["verdict"], detail in pair["detail"]) == (verdict, True)


@pytest.mark.parametrize(
    ("source", "is_in_driver"),
    [(TWICE, True), (STDIO + 'int main() { puts("42"); }', False)],
    ids=["functions", "a program"],
)
def test_run_notes_the_driver_where_rehearse_passes(task, source, is_in_driver):
    task.write("main_p.cpp", source)
    assert ("note: main_p.cpp runs in the driver" in task.judge().out) == is_in_driver
    assert (task.judge("rehearse").status == 0) == is_in_driver


@pytest.mark.parametrize(
    ("source", "start"),
    [
        (STDIO + TWICE + 'int main() { printf("%d", twice(1)); }', "as a program: line 1"),
        ("int twice(int x) { return x; }", "line 1"),
    ],
    ids=["a demo main", "no main"],
)
def test_a_failure_says_so_if_the_driver_was_not_used(task, source, start):
    task.write("a.cpp", source)
    [pair] = task.report("--solution=a.cpp")
    assert (pair["verdict"], pair["detail"].startswith(start)) == ("WA", True)


def test_a_program_that_does_not_compile_hears_nothing_of_the_driver(task):
    task.write("a.cpp", "int main() { return misspelt; }")
    [pair] = task.report("--solution=a.cpp")
    assert ("misspelt" in pair["detail"], "driver" in pair["detail"]) == (True, False)


HEADER = '#include "task.h"\n'


@pytest.mark.parametrize(
    ("source", "verdict", "detail"),
    [
        (HEADER + "int twice(int x) { return TWO * x; }", "AC", ""),
        (HEADER + "int twice(int x) { return TWO + x; }", "WA", '"23"'),
        (HEADER + "int twice(int x) { return misspelt; }", "CE", "misspelt"),
        (HEADER + "int main() { return misspelt; }", "CE", "misspelt"),
        ('#include "other.h"\n' + TWICE, "CE", "other.h"),
    ],
    ids=["right", "wrong", "a typo", "a typo in a program", "no such header"],
)
def test_a_header_beside_the_driver_is_found(project, source, verdict, detail):
    project.write("testcases/p/problem.toml", "driver = 'helpers/d.cpp'\nbans_optimize = true")
    project.write("testcases/p/helpers/d.cpp", DRIVER)
    project.write("testcases/p/helpers/task.h", "const int TWO = 2;\nint twice(int x);")
    project.pair("1", "21", "42")
    project.write("a.cpp", source)
    [pair] = project.report("--solution=a.cpp")
    assert (pair["verdict"], detail in pair["detail"]) == (verdict, True)
    assert project.judge("rehearse", "--solution=a.cpp").status == (verdict != "AC")


def test_a_rehearsal_still_hides_a_header_beside_the_attempt(task):
    task.write("mine.h", TWICE)
    task.write("a.cpp", '#include "mine.h"')
    assert task.judge("--solution=a.cpp").status == 0
    assert task.judge("rehearse", "--solution=a.cpp").status == 1


def test_a_whole_program_with_the_sites_class_finds_that_header_too(project):
    project.write("testcases/p/problem.toml", "driver = 'helpers/d.cpp'")
    project.write("testcases/p/helpers/d.cpp", "#include SOLUTION\nint main() {}")
    project.write("testcases/p/helpers/task.h", "const int TWO = 2;")
    project.pair("1", "21", "42")
    main = 'int main() { int x; scanf("%d", &x); printf("%d", TWO * x); }'
    project.write("a.cpp", STDIO + HEADER + "struct Solution {};\n" + main)
    assert project.verdicts("--solution=a.cpp") == {"1": "AC"}


MAIN_FIRST = "int twice(int x);\nint main() { return twice(0); }\n#include SOLUTION\n"


@pytest.mark.parametrize(
    ("source", "driver"),
    [
        ("int main() { return 0; } }", MAIN_FIRST),
        ("int main() { if (true) return 1; } return 0; }", MAIN_FIRST),
        ("int main()\n    int x;\n    return 0;\n}", MAIN_FIRST),
        ("#include <cstdioo>\nint main() {}", MAIN_FIRST),
        ("int main() {}\n#ifdef LOCAL\n", MAIN_FIRST),
        ("int main() { return misspelt; }", None),
    ],
    ids=["one } too many", "a { missing", "main's { missing", "header", "no #endif", "no driver"],
)
def test_a_program_with_a_slip_gets_the_errors_of_its_own_build(task, source, driver):
    """The cube's driver has its main first too, so that a second one is the first error there."""
    (task.root / "testcases/p/driver.cpp").unlink()
    if driver:
        task.write("testcases/p/driver.cpp", driver)
    task.write("a.cpp", source)
    [pair] = task.report("--solution=a.cpp", CXX="c++")
    own_errors = call(["c++", "./a.cpp"], task.root).err.rstrip()
    assert (pair["verdict"], pair["detail"]) == ("CE", own_errors)


@pytest.mark.parametrize(
    "aside",
    [
        "",
        "// int main() {}",
        "#ifdef LOCAL\nint main() {}\n#endif",
        'auto s = "main()";',
        "int domain() { return 0; }",
    ],
)
def test_functions_with_a_typo_get_the_drivers_errors(task, aside):
    task.write("a.cpp", f'int twice(int x) {{ puts(""); return misspelt; }}\n{aside}')
    [pair] = task.report("--solution=a.cpp")
    [error] = re.findall("error: .*", pair["detail"])  # by itself, it also lacks puts
    assert ("misspelt" in error, "#include SOLUTION" in pair["detail"]) == (True, False)


@pytest.mark.parametrize(
    ("standard", "body", "verdict", "detail"),
    [
        ("c++11", "2 * x", "AC", ""),
        ("c++11", "misspelt", "CE", "misspelt"),
        ("c++14", "2 * x", "CE", "wrong standard"),
    ],
)
def test_functions_get_the_sites_standard_in_every_step(task, standard, body, verdict, detail):
    task.write("testcases/p/problem.toml", f"driver = 'driver.cpp'\ncpp.site = '-std={standard}'")
    guard = "#if __cplusplus != 201103\n#error wrong standard\n#endif\n"
    task.write("a.cpp", f"{guard}int twice(int x) {{ return {body}; }}")
    [pair] = task.report("--solution=a.cpp")
    assert (pair["verdict"], detail in pair["detail"]) == (verdict, True)
