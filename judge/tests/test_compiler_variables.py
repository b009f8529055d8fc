"""$CC and $CXX name the compiler and give its flags."""

import re

import pytest
from support import call, make, needs

pytestmark = [needs("cc"), needs("c++")]
SOURCE = "#include <stdio.h>\n#include <word.h>\nint main() { puts(WORD); return 0; }"


@pytest.fixture
def home(project):
    """A folder with a library in it, for a program that needs that library."""
    project.pair()
    for name in "a.c", "a.cpp":
        project.write(name, SOURCE)
    return str(project.write("my home/acl/word.h", '#define WORD "ok"').parents[1])


@pytest.mark.parametrize("command", ["run", "rehearse"])
@pytest.mark.parametrize(
    ("name", "variable", "compiler"), [("a.c", "CC", "cc"), ("a.cpp", "CXX", "c++")]
)
@pytest.mark.parametrize("flags", ["-I ~/acl", "-I$HOME/acl", '-I "${HOME}/acl"'])
def test_a_tilde_and_a_variable_are_expanded(
    project, home, command, name, variable, compiler, flags
):
    env = {"HOME": home, variable: f"{compiler} {flags}"}
    assert project.judge(command, "--solution", name, **env).status == 0


def test_they_are_expanded_in_the_compilers_own_path(project, home):
    project.write("my home/mine++", '#!/bin/sh\nexec c++ -I ~/acl "$@"').chmod(0o755)
    assert project.judge("--solution=a.cpp", HOME=home, CXX="~/mine++").status == 0


def test_other_signs_of_the_shell_are_text(project, home):
    project.write("a.cpp", 'static_assert(SIZE == 8, "");\n' + SOURCE)
    compiler = "c++ -I ~/acl -DSIZE=(1<<2)*2"
    assert project.judge("--solution=a.cpp", HOME=home, CXX=compiler).status == 0


@pytest.mark.parametrize("flag", ["-std=c++11", "-std=$STANDARD"])
def test_the_users_standard_still_wins(project, home, flag):
    project.write("testcases/p/problem.toml", "[cpp]\nNew = '-std=c++17'\nOld = '-std=c++11'")
    project.write("a.cpp", 'static_assert(__cplusplus == 201103, "");\n' + SOURCE)
    env = {"HOME": home, "STANDARD": "c++11", "CXX": f"c++ -I ~/acl {flag}"}
    result = project.judge("rehearse", "--solution=a.cpp", **env)
    assert (result.status, result.out.endswith(" as Old.\n")) == (0, True)


@pytest.mark.parametrize(
    ("compiler", "cause"),
    [
        ("c++ -I 'acl", "No closing quotation"),
        ("c++ -I ~/acl -D'X", "No closing quotation"),
        ("~/gone++", "my home/gone++"),
    ],
)
def test_a_compiler_that_cannot_be_called_is_a_clear_error(project, home, compiler, cause):
    result = project.judge("--solution=a.cpp", HOME=home, CXX=compiler)
    assert (result.status, cause in result.err) == (2, True)


@needs("make")
@pytest.mark.parametrize("word", ["~", "$HOME", "'${HOME}'", "$$HOME", "'$(HOME)'"])
def test_each_spelling_gets_through_make(project, home, word):
    assert make(project, "SOLUTION=a.cpp", f"CXX=c++ -I {word}/acl", HOME=home).status == 0
    assert make(project, "SOLUTION=a.c", f"CC=cc -I {word}/acl", HOME=home).status == 0


@needs("make")
@pytest.mark.parametrize(("name", "compiler"), [("a.c", "CC=cc"), ("a.cpp", "CXX=c++")])
@pytest.mark.parametrize("spelling", ["$({})", "${{{}}}"])
@pytest.mark.parametrize(
    ("flags", "variable"),
    [("{}", "TWO_FLAGS"), ("-DA -DB {}", "NOT_SET"), ("-include '{}/both.h'", "CURDIR")],
)
def test_make_expands_a_name_in_either_bracket(project, name, compiler, spelling, flags, variable):
    project.pair()
    project.write("both.h", "#define A\n#define B")
    project.write(name, '#include <stdio.h>\nint main() {\n#ifdef B\nputs("ok");\n#endif\n}')
    typed = f"{compiler} {flags.format(spelling.format(variable))}"
    assert make(project, f"SOLUTION={name}", typed, TWO_FLAGS="-DA -DB").status == 0


def pasted(project, label, out, **env):
    """Run the command after this label, in a shell that has no CC or CXX."""
    command = re.search(f"{label}: (.*)", out)[1]
    return call(["sh", "-c", f"unset CC CXX; {command}"], project.root, **env).out


@needs("make")
@pytest.mark.parametrize(("name", "compiler"), [("a.c", "CC=cc"), ("a.cpp", "CXX=c++")])
@pytest.mark.parametrize("word", ["~", "$HOME", "'$(HOME)'"])
def test_the_rerun_line_compiles_as_the_run_did(project, home, name, compiler, word):
    project.pair(answer=b"no\n")
    out = make(project, f"SOLUTION={name}", f"{compiler} -I {word}/acl", HOME=home).out
    assert "WA   p/1" in out
    assert "WA   p/1" in pasted(project, "rerun", out, HOME=home)


def test_so_does_the_rerun_line_of_stress(project, home):
    project.write("testcases/p/problem.py", "solve = str\ngenerate = lambda rng: str(rng.random())")
    out = project.judge("stress", "p", "--solution=a.cpp", HOME=home, CXX="c++ -I ~/acl").out
    assert "WA   p/stress/" in pasted(project, "rerun", out, HOME=home)


def test_so_does_the_line_that_answers_an_input(project, home):
    project.write("main_p.cpp", SOURCE)
    project.write("testcases/p/problem.py", "solve = str")
    project.write("testcases/p/2.in", "ok")
    out = project.judge(HOME=home, CXX="c++ -I ~/acl").out
    assert "AC   p/2" in pasted(project, "to answer it", out, HOME=home)


def test_a_variable_that_is_not_set_is_not_in_the_line(project, monkeypatch):
    monkeypatch.delenv("CC", raising=False)
    monkeypatch.delenv("CXX", raising=False)
    project.pair()
    assert not re.search("CC=|CXX=", project.judge("--cmd=true").out)
    assert re.findall("CC=|CXX=", project.judge("--cmd=true", CXX="c++").out) == ["CXX="]
