"""Bare C++ functions, which the problem's driver calls, as in an IOI task."""

import pytest
from support import needs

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


def test_a_program_that_does_not_compile_hears_nothing_of_the_driver(task):
    task.write("a.cpp", "int main() { return misspelt; }")
    [pair] = task.report("--solution=a.cpp")
    assert ("misspelt" in pair["detail"], "driver" in pair["detail"]) == (True, False)
