"""The Makefile, the making of .venv/, and the installed package."""

import os
import re
import shutil
import sys

import pytest
from examples import sample
from support import JUDGE, PROBLEMS, ROOT, Project, call, make, needs, shipped

from judge.cli import COMMANDS

pytestmark = needs("make")
NAMESAKES = "random", "queue", "bisect", "heapq", "math", "string", "json", "select", "rich"
SEE_SETTINGS = ".venv/bin/python -m pip config list"
NEW_ENOUGH = '[ "$1" = -c ] && exit; [ "$2" = -c ] && exec echo "$0"'  # then, a fake fails at venv


@pytest.fixture
def clone(tmp_path):
    clone = Project(tmp_path / "my 拼图 judge")
    shutil.copytree(ROOT / "judge", clone.root / "judge")
    clone.copy("Makefile", "pyproject.toml", "README.md", "main_lcp58.py")
    clone.copy_problem("p3969", "sample")
    return clone


def test_help_has_a_line_for_every_command():
    targets = re.findall(r"(?m)^make (\S+) +\S", call(["make", "help"]).out)
    assert {*COMMANDS, "judge", "test", "lint", "setup"} - {"run"} <= set(targets)


def test_variables_reach_the_judge_as_typed(aplusb):
    name = "it's $HOME; `x` *"
    aplusb.write("my input", "1 2")
    assert make(aplusb, "add", "PROBLEM=aplusb", f"NAME={name}", "IN=my input").status == 0
    assert aplusb.read(f"testcases/aplusb/{name}.out") == "3\n"
    aplusb.write("my try.py", "import os; print(3 * (os.environ['SOLVER_ENGINE'] == 'jit'))")
    result = make(aplusb, "judge", f"CASE={name}", "SOLUTION=my try.py", "ENGINE=jit")
    assert result.status == 0
    assert "of 30 s" in result.out
    assert "stdout    3" in make(aplusb, "judge", "ARGS=-x -v").out
    assert "python, jit or auto" in make(aplusb, "judge", "ENGINE=numba").err


VARIABLES = "PROBLEM CASE SOLUTION CMD ENGINE NAME IN OUT SECONDS SEED ARGS"


@pytest.mark.parametrize("variable", VARIABLES.split())
def test_each_target_passes_a_variable_on_or_refuses_it(project, variable):
    for target in re.findall(r"(?m)^make (\S+)", call(["make", "help"]).out):
        needed = {"add": ["PROBLEM=p"], "show": ["PROBLEM=p", "CASE=c"]}.get(target, [])
        result = make(project, "--dry-run", target, *needed, f"{variable}=jit")
        refused = result.status == 2 and f"make {target} does not take {variable}" in result.err
        assert refused != bool(re.search("[=' ]jit", result.out)), target


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("judge solution=wrong.py", "does not take solution"),
        ("solution=wrong.py", "make judge does not take solution"),
        ("add PROBLEM=p NAME=n out=answer.txt", "does not take out"),
        ("judge SOL=", "does not take SOL; it takes ARGS CASE CMD ENGINE PROBLEM SOLUTION."),
        ("judge TIME_LIMIT=2", "does not take TIME_LIMIT"),
        ("judge DEBUG=1", "does not take DEBUG"),
        ("judge CXXFLAGS=-DLOCAL", "does not take CXXFLAGS"),
        ("judge LDLIBS=-lz", "does not take LDLIBS"),
        ("judge PYTHONPATH=lib", "does not take PYTHONPATH"),
        ("stress ENGINE=jit", "it takes ARGS CMD PROBLEM SECONDS SEED SOLUTION. See make help."),
        ("judge verify IN=x", "does not take IN"),
        ("judge main_p.py", "main_p.py is no target"),
        ("judge p", "p is no target"),
        ("judge mine.cpp", "A file goes in SOLUTION= and a problem in PROBLEM="),
        ("judge SOLUTION=", "SOLUTION= is empty"),
        ("stress PROBLEM=p CMD=", "CMD= is empty"),
    ],
)
def test_a_word_that_would_go_unused_is_refused_before_anything_runs(project, words, cause):
    project.pair()
    project.write("main_p.py", "print('ok')")
    result = make(project, *words.split())
    assert (result.status, result.out) == (2, "")
    assert cause in result.err


@pytest.mark.parametrize(
    "words",
    [
        *(
            f"{goal} PYTHON=x CC=x CXX=x SOLVER_ENGINE=x PEER_LCP58=x PROBLEM="
            for goal in ("judge", "verify", "test", "help")
        ),
        "judge verify ENGINE=jit",
        "CMD=x",
        "judge SHELL=/bin/sh .SHELLFLAGS=-ec MAKEFLAGS=-s MAKE=make",
    ],
)
def test_these_words_are_taken_in_silence(project, words):
    result = make(project, "--dry-run", *words.split())
    assert (result.status, result.err) == (0, "")


def test_help_says_where_compiler_flags_and_the_programs_variables_go():
    examples = re.findall("as in: (.*)", call(["make", "help"]).out)
    assert examples == ["make judge CXX='g++ -DLOCAL'", "DEBUG=1 make judge"]


@needs("g++")
def test_compiler_flags_in_cxx_reach_the_compiler(project):
    project.pair()
    source = "#include <cstdio>\nstatic_assert(LOCAL && __cplusplus > 201703);\n"
    project.write("main_p.cpp", source + 'int main() { puts("ok"); }')
    assert make(project, "judge", "CXX=g++ -DLOCAL -std=c++20").status == 0
    assert "1 CE" in make(project, "judge").out


def test_an_exported_variable_is_never_refused_and_reaches_the_program(project):
    project.pair()
    project.write("main_p.py", "import os; print(os.environ['MINE'])")
    judged = make(project, "judge", MINE="ok", SOLUTION="", IN="x")
    verified = make(project, "--dry-run", "verify", CMD="x", ENGINE="v8")
    assert (judged.status, judged.err, verified.status, verified.err) == (0, "", 0, "")


@needs("ps")
@pytest.mark.parametrize(("own", "status"), [("CASE=1", 0), ("case=1", 2), ("SOLUTION=", 2)])
def test_under_a_parent_make_only_our_own_words_are_refused(project, own, status):
    project.write("Makefile", f"all:\n\t$(MAKE) --dry-run -f '{ROOT}/Makefile' judge {own}")
    result = call(["make", "BUILD=release", "OUT=a b", "TARGETS=all", "GOALS=all"], project.root)
    assert (result.status, own.partition("=")[0] in result.err) == (status, bool(status))


def test_under_a_parent_make_with_no_ps_no_variable_is_refused(project):
    project.write("Makefile", f"all:\n\t$(MAKE) --dry-run -f '{ROOT}/Makefile' judge")
    program, no_tools = shutil.which("make"), str(project.root)
    handed_down = call([program, "BUILD=x"], project.root, PATH=no_tools)
    typed = call([program, "--dry-run", "judge", "BUILD=x"], PATH=no_tools)
    assert (handed_down.status, handed_down.err, typed.status) == (0, "", 2)


def test_tab_completion_finds_the_targets():
    database = call(["make", "-npq", "__BASH_MAKE_COMPLETION__=1", ".DEFAULT"]).out
    assert "\nrehearse: setup" in database


@pytest.mark.parametrize(
    ("words", "name"),
    [("add NAME=x", "PROBLEM"), ("show CASE=x", "PROBLEM"), ("show PROBLEM=p", "CASE")],
)
def test_a_missing_variable_is_named(project, words, name):
    result = make(project, *words.split())
    assert (result.status, f"{name}= is missing" in result.err) == (2, True)


@pytest.mark.parametrize(
    ("script", "remedy"),
    [
        ('[ "$1" = -V ] && echo Python 3.8.2; exit 1', "3.10 or newer is needed"),
        (f"{NEW_ENOUGH}; exit 1", "apt install python3-venv"),
    ],
)
def test_an_unfit_python_gets_its_remedy(clone, script, remedy):
    python = clone.write("unfit python", f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    result = call(["make", "judge", f"PYTHON={python}"], clone.root)
    assert result.status == 2
    assert remedy in result.err


@pytest.mark.parametrize(
    "entry", [["-m", "judge"], ["-I", "-c", "from judge.cli import *; main()"]]
)
def test_a_users_namesake_of_a_module_is_seen_only_by_the_submission(aplusb, entry):
    for name in (*NAMESAKES, *(["judge"] if "-c" in entry else [])):
        aplusb.write(f"{name}.py", "MINE = 3")
    aplusb.write("main_aplusb.py", "import queue; print(queue.MINE)")
    aplusb.pair("mine", "1 2", "4", "aplusb")
    out = call([sys.executable, *entry], aplusb.root, FORCE_COLOR="1").out
    assert "mine.out, line 1, disagrees with the reference" in out
    assert "the program agrees with the reference" in out


def test_a_copied_checkout_runs_its_own_judge_and_its_own_helpers(clone, tmp_path):
    clone.pair("mine", "1 2", "4")
    clone.write("main_p.py", "print(3)")
    clone.write("testcases/p/problem.py", "from brute import solve")
    clone.write("brute.py", "solve = lambda text: '3'")
    original = Project(tmp_path / "original")
    for name in "judge/__init__.py", "brute.py", "testcases/README.md":
        original.write(name, "exit(9)")
    clone.write(".venv/sitecustomize.py", f"import sys; sys.path.append({str(original.root)!r})")
    out = call(JUDGE, clone.root, PYTHONPATH=".venv").out
    assert "the program agrees with the reference" in out


def test_the_reference_runs_in_this_judge_though_another_is_installed(clone, tmp_path):
    clone.pair("mine", "1 2", "4")
    clone.write("main_p.py", "print(3)")
    clone.write("testcases/p/problem.py", "solve = lambda text: '3'")
    packages = Project(tmp_path / "site-packages")
    packages.write("judge/__init__.py", "exit(9)")
    out = call(JUDGE, clone.root, PYTHONPATH=str(packages.root)).out
    assert "the program agrees with the reference" in out


@pytest.mark.slow
def test_make_judge_mends_a_half_made_venv_and_installs_only_what_judging_needs(clone):
    cut_short = clone.write("python", f"#!/bin/sh\n{NEW_ENOUGH}\n! touch .venv/half\n")
    cut_short.chmod(0o755)
    assert call(["make", "setup", f"PYTHON={cut_short}"], clone.root).status == 2
    assert (clone.root / ".venv/half").exists()
    for name in NAMESAKES:
        clone.write(f"{name}.py", "exit(9)")
    command = ["make", "judge", f"PYTHON={sys.executable}"]
    first = call(command, clone.root, PYTHONPATH="", PIP_USER="true")  # as a pip.conf may say
    assert "2 of 2 pairs passed" in first.out, first.err
    assert ("numba does not install" in first.err, SEE_SETTINGS in first.err) == (False, False)
    packages = {path.name for path in clone.root.glob(".venv/lib/*/site-packages/*")}
    assert packages >= {"numba", "rich", "sortedcontainers"}
    assert not packages & {"pytest", "ruff", "mypy"}
    assert not (clone.root / ".venv/half").exists()
    assert call(["make", "judge"], clone.root).err == ""


def without_numba(clone):
    """It then has no wheel, which also makes set-up quick."""
    clone.write("pyproject.toml", clone.read("pyproject.toml").replace("numba>=0.", "numba>=999."))


@pytest.mark.parametrize("is_link", [False, True], ids=["in place", "link"])
@pytest.mark.parametrize(
    "files",
    [
        {"": "the name of an environment"},
        {"notes.txt": "mine"},
        {".ready": "", "pyvenv.cfg": "home = /gone"},
        {"bin/python": "#!/bin/sh\nexit 1"},
        {"bin/python": '#!/bin/sh\n[ "$2" != -m ]'},
        {"bin/python": f'#!/bin/sh\n[ "$2" = -m ] || exec \'{sys.executable}\' "$@"'},
        {".made-by-judge": "", "conda-meta/history": "", "bin/python": "#!/bin/sh\nexit 1"},
    ],
    ids=["a file", "no venv", "no Python", "too old", "no ensurepip", "an outside Python", "conda"],
)
def test_a_users_venv_that_cannot_serve_is_kept_and_stops_set_up(clone, files, is_link):
    for name, content in files.items():
        clone.write(f"{'theirs' if is_link else '.venv'}/{name}", content).chmod(0o755)
    if is_link:
        (clone.root / ".venv").symlink_to("theirs")
    before = clone.files()
    result = call(["sh", "judge/venv.sh"], clone.root)
    assert (result.status, "move or delete .venv" in result.err) == (2, True)
    assert clone.files() == before


@pytest.mark.parametrize("name", ["notes.txt", ".made-by-judge"])
def test_a_venv_that_cannot_be_listed_is_not_taken_for_ours(clone, name):
    clone.write(f".venv/{name}", "")
    clone.write("bin/ls", "#!/bin/sh\nexit 2").chmod(0o755)  # no mode would stop root
    before = clone.files()
    result = call(["sh", "judge/venv.sh"], clone.root, PATH=f"bin:{os.environ['PATH']}")
    assert (result.status, "move or delete .venv" in result.err) == (2, True)
    assert clone.files() == before


def test_an_empty_folder_is_filled_but_a_link_to_our_own_venv_is_not_emptied(clone):
    python = clone.write("python", f"#!/bin/sh\n{NEW_ENOUGH}\n! echo $$ > .venv/half\n")
    python.chmod(0o755)
    (clone.root / ".venv").mkdir()
    assert "python3-venv" in call(["make", "setup", f"PYTHON={python}"], clone.root).err
    (clone.root / ".venv").rename(clone.root / "moved")
    (clone.root / ".venv").symlink_to("moved")
    before = clone.files()
    assert "move or delete" in call(["make", "setup", f"PYTHON={python}"], clone.root).err
    assert clone.files() == before


@pytest.mark.slow
@pytest.mark.parametrize("folder", [".venv", "theirs"], ids=["in place", "link"])
def test_a_users_venv_without_pip_is_added_to_and_never_emptied(clone, folder):
    without_numba(clone)
    call([sys.executable, "-m", "venv", "--without-pip", folder], clone.root)
    if folder != ".venv":
        (clone.root / ".venv").symlink_to(folder)
    clone.write(f"{folder}/notes.txt", "mine")
    before = clone.files()
    result = call(["make", "judge"], clone.root, PYTHONPATH="")
    assert "2 of 2 pairs passed" in result.out, result.err
    assert clone.files().items() >= before.items()

    shutil.rmtree(next(clone.root.glob(f"{folder}/lib/*/site-packages/rich")))
    result = call(["make", "judge"], clone.root, PYTHONPATH="")
    assert (result.status, "move or delete .venv" in result.err) == (2, True)
    assert clone.files().items() >= before.items()

    (clone.root / ".venv").rename(clone.root / "moved")
    assert "2 of 2 pairs passed" in call(["make", "judge"], clone.root, PYTHONPATH="").out


@pytest.mark.slow
def test_our_own_venv_is_made_anew_when_a_package_is_half_there(clone):
    without_numba(clone)
    assert call(["make", "setup"], clone.root, PYTHONPATH="").status == 0
    [rich] = clone.root.glob(".venv/lib/*/site-packages/rich")
    shutil.rmtree(rich)
    clone.write("theirs/notes.txt", "mine")
    (clone.root / ".venv/link").symlink_to("../theirs")
    activated = f"{clone.root}/.venv/bin:{os.environ['PATH']}"
    assert call(["make", "setup"], clone.root, PYTHONPATH="", PATH=activated).status == 0
    assert (rich.is_dir(), clone.read("theirs/notes.txt")) == (True, "mine")
    shutil.rmtree(rich)
    assert call(["make", "setup", "PYTHON=.venv/bin/python"], clone.root, PYTHONPATH="").status == 0
    assert rich.is_dir()


@pytest.mark.slow
@pytest.mark.parametrize("is_ours", [False, True], ids=["theirs", "ours"])
def test_where_numba_does_not_import_only_our_own_venv_is_made_anew(clone, is_ours):
    call([sys.executable, "-m", "venv", ".venv"], clone.root)
    [packages] = clone.root.glob(".venv/lib/*/site-packages")
    spoiler = clone.write(packages / "spoil.pth", "import sys; sys.modules['llvmlite'] = None")
    if is_ours:
        clone.write(".venv/.made-by-judge", "")
    result = call(["make", "judge"], clone.root, PYTHONPATH="")
    assert "2 of 2 pairs passed" in result.out, result.err
    assert spoiler.exists() == ("numba does not install or load" in result.err) == (not is_ours)
    assert call(["make", "judge"], clone.root, PYTHONPATH="").err == ""


@pytest.mark.slow
def test_where_numba_has_no_wheel_the_rest_is_set_up(clone):
    clone.write("testcases/p3969/jit/problem.toml", shipped("p3969", "jit/problem.toml"))
    clone.pair("jit/1", "1 1 1 1", "No solution", "p3969")
    without_numba(clone)
    first = call(["make", "judge", f"PYTHON={sys.executable}"], clone.root, PYTHONPATH="")
    assert ("numba does not install" in first.err, SEE_SETTINGS in first.err) == (True, True)
    assert "2 of 3 pairs passed" in first.out
    assert "jitting failed: No module named 'numba'" in first.out
    assert call(["make", "judge", "CASE=sample"], clone.root).err == ""


def with_pip(clone, version):
    """A .venv of the user's, whose pip.conf adds to this machine's."""
    without_numba(clone)
    call([sys.executable, "-m", "venv", ".venv"], clone.root)
    assert call([".venv/bin/pip", "install", f"pip{version}"], clone.root).status == 0


@pytest.mark.slow
@pytest.mark.skipif(sys.version_info >= (3, 12), reason="these pips do not run on it")
@pytest.mark.parametrize(("version", "is_kept"), [("21.2.4", False), ("22.0.4", True)])
def test_only_a_pip_that_cannot_install_the_project_is_upgraded(clone, version, is_kept):
    pip = clone.root / ".venv/bin/python", "-m", "pip"
    with_pip(clone, f"=={version}")
    result = call(["make", "judge"], clone.root, PYTHONPATH="")
    assert "2 of 2 pairs passed" in result.out, result.err
    assert (version in call([*pip, "--version"]).out) == is_kept


@pytest.mark.slow
@pytest.mark.parametrize("where", ["pip.conf", "environment"])
@pytest.mark.parametrize("setting", ["target", "prefix", "root"])
def test_no_setting_of_pips_sends_files_out_of_the_venv(clone, tmp_path, setting, where):
    with_pip(clone, ">=24.3")
    elsewhere, env = tmp_path / "elsewhere", {}
    if where == "pip.conf":
        clone.write(".venv/pip.conf", f"[install]\n{setting} = {elsewhere}")
    else:
        env[f"PIP_{setting.upper()}"] = str(elsewhere)
    result = call(["make", "judge"], clone.root, PYTHONPATH="", **env)
    assert "2 of 2 pairs passed" in result.out, result.err
    assert not elsewhere.exists()


@pytest.mark.slow
def test_an_older_pip_that_target_stops_gets_advice_that_works(clone, tmp_path):
    with_pip(clone, "==24.2")
    config = clone.write(".venv/pip.conf", f"[install]\ntarget = {tmp_path / 'elsewhere'}")
    result = call(["make", "setup"], clone.root, PYTHONPATH="")
    assert (result.status, "a pip.conf sets target" in result.err) == (2, True)
    assert not any(path.exists() for path in (tmp_path / "elsewhere", clone.root / ".venv/.ready"))
    config.unlink()
    assert call(["make", "setup"], clone.root, PYTHONPATH="").status == 0


@pytest.mark.slow
def test_any_other_failure_of_pip_hears_nothing_of_target(clone):
    clone.write("pyproject.toml", clone.read("pyproject.toml").replace("rich>=", "rich>=999."))
    error = call(["make", "setup"], clone.root, PYTHONPATH="").err
    assert ("could not install the dependencies" in error, "pip.conf" in error) == (True, False)
    assert SEE_SETTINGS in error


@pytest.mark.slow
def test_no_deps_in_a_pip_conf_does_not_stop_set_up(clone):
    with_pip(clone, ">=21.3")
    clone.write(".venv/pip.conf", "[install]\nno-deps = true")
    result = call(["make", "judge"], clone.root, PYTHONPATH="")
    assert "2 of 2 pairs passed" in result.out, result.err


@pytest.mark.slow
def test_advice_on_a_setting_that_stops_pip_at_once_shows_that_setting(clone):
    with_pip(clone, ">=21.3")
    clone.write(".venv/pip.conf", "[install]\nrequire-hashes = true")
    result = call(["make", "setup"], clone.root, PYTHONPATH="")
    assert (result.status, SEE_SETTINGS in result.err) == (2, True)
    assert "require-hashes" in call(SEE_SETTINGS.split(), clone.root).out


@pytest.mark.slow
def test_set_up_is_not_ready_when_pip_ends_well_but_a_module_is_missing(clone):
    without_numba(clone)
    clone.write("pyproject.toml", re.sub('"rich.*', "", clone.read("pyproject.toml")))
    result = call(["make", "setup"], clone.root, PYTHONPATH="")
    assert (result.status, "cannot import" in result.err) == (2, True)
    assert ("numba does not" in result.err, (clone.root / ".venv/.ready").exists()) == (
        False,
        False,
    )


@pytest.mark.slow
def test_the_wheel_gives_three_commands_that_work_outside_the_checkout(clone, tmp_path):
    def run(*argv, stdin=b""):
        result = call(argv, elsewhere.root, stdin, PYTHONPATH="")
        assert result.status == 0, result.err
        return result.out

    elsewhere, commands = Project(tmp_path / "elsewhere"), tmp_path / "fresh" / "bin"
    elsewhere.follow_the_manual("aplusb")
    elsewhere.pair("1", "1 2", "3", "aplusb")
    run(sys.executable, "-m", "venv", commands.parent)
    run(commands / "pip", "wheel", "--no-deps", clone.root)
    shutil.rmtree(clone.root)
    run(commands / "pip", "install", "--no-compile", *elsewhere.root.glob("*.whl"))
    assert "1 of 1 pair passed" in run(commands / "judge")
    elsewhere.write("testcases/aplusb/problem.toml", "site_packages = ['sortedcontainers']")
    elsewhere.write("a.py", "import sortedcontainers; print(3)")
    assert "Submit a.py" in run(commands / "judge", "rehearse", "--solution=a.py")
    for name in PROBLEMS:
        answer = run(commands / name, stdin=sample(name, "1.in"))
        assert answer == sample(name, "1.out").decode()
