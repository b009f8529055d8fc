#!/bin/sh
# Bring .venv/ up to date with pyproject.toml. With the argument `dev`, add the test tools.
# Python gets -I wherever it imports, so that a user's random.py here cannot hide its own.
set -eu
python=${PYTHON:-python3}
case ${1:-} in
    dev) wanted='.[dev]' stamp=.venv/.ready-dev modules='pytest xdist ruff mypy' ;;
    *) wanted=. stamp=.venv/.ready modules= ;;
esac
modules="rich sortedcontainers $modules"
no_numba=.venv/.no-numba
ours=.venv/.made-by-judge
see_settings='see what pip is told: .venv/bin/python -m pip config list'
numba=numba
[ ! -e $no_numba ] || numba=

fail() {
    printf 'setup: %s\n' "$@" >&2
    exit 2
}

has_modules() {
    .venv/bin/python -I -c 'import sys, importlib.util as u
sys.exit(not all(u.find_spec(name) for name in sys.argv[1].split()))' "$1" 2>/dev/null
}

new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null
}

# Outside an environment of its own, pip would write among the system's packages.
has_python() {
    new_enough .venv/bin/python && .venv/bin/python -I -c 'import os, sys
sys.exit(not os.path.samefile(sys.prefix, ".venv"))'
}

has_pip() {
    .venv/bin/python -I -m pip --version >/dev/null 2>&1
}

add_pip() {
    has_pip || { .venv/bin/python -I -m ensurepip >/dev/null 2>&1 && has_pip; }
}

# Our marker outlives `conda create -p .venv`.
may_empty() {
    [ ! -L .venv ] && [ ! -e .venv/conda-meta ] || return
    [ -e .venv ] || return 0
    contents=$(ls -A .venv 2>/dev/null) && { [ -e $ours ] || [ -z "$contents" ]; }
}

# Start afresh. The argument says what is wrong with the .venv that is there.
create() {
    may_empty || fail \
        ".venv $1, and set-up empties only one that it knows to be its own" \
        "move or delete .venv, then run make again"
    new_enough "$python" || fail \
        "Python 3.10 or newer is needed, and $python is: $("$python" -V 2>&1 || true)" \
        "install one, then name it: make judge PYTHON=python3.12"
    # It may be the one in .venv, which is about to go. The venv module asks the same way.
    python=$("$python" -I -c 'import os, sys; print(os.path.realpath(sys._base_executable))')
    mkdir -p .venv
    touch $ours  # first, and never removed, so that one left half made is still ours
    find .venv -mindepth 1 -maxdepth 1 ! -path $ours -exec rm -rf {} +
    "$python" -I -m venv .venv || fail \
        "$python cannot make a virtual environment" \
        "on Debian and Ubuntu: sudo apt install python3-venv"
}

# A pip.conf or PIP_* may send files elsewhere, by `user`, `target`, `prefix` or `root`, or leave some
# out, by `no-deps`. The last three go in the environment, to reach the pip that sets up the build too.
pip_install() {
    env -u PIP_TARGET PIP_ROOT=/ PIP_NO_DEPS=0 PIP_PREFIX="$PWD/.venv" \
        .venv/bin/python -I -m pip install \
        --quiet --disable-pip-version-check --prefer-binary --no-user --target '' "$@"
}

target_hint() {
    if .venv/bin/python -I -m pip config list | grep -Eq '^(global|install)\.target='; then
        printf '\nsetup: a pip.conf sets target, which stops the build before pip 24.3; take it out'
    fi
}

# Building numba needs LLVM, so take a wheel, however old, or else everything but numba.
install() {
    rm -f $no_numba
    pip_install 'pip>=21.3' ||  # Python 3.10.2's needs a setup.py; a newer one is left as it is
        fail "pip is older than 21.3 and could not be upgraded; see above, then run make again" \
            "$see_settings"
    pip_install --only-binary numba,llvmlite --editable "$wanted" && return
    pip_install --no-deps --editable . &&
        .venv/bin/python -I -c 'import importlib.metadata as m
print(*m.requires("jigsaw-judge"), sep="\n")' |
        sed "/^numba/d; s/; extra == .$1.\$//" | pip_install --requirement /dev/stdin ||
        fail "pip could not install the dependencies; see above, then run make again$(target_hint)" \
            "$see_settings"
    touch $no_numba
}

basics_work() {
    for module in rich.progress $modules; do
        .venv/bin/python -I -c "import $module" 2>/dev/null || return
    done
}

numba_is_broken() {
    [ ! -e $no_numba ] && ! .venv/bin/python -I -c 'from numba import njit' 2>/dev/null
}

if cmp -s pyproject.toml "$stamp" && has_modules "$numba $modules"; then
    exit 0
fi
echo "Setting up .venv/ ..." >&2
has_python || create "is no working environment of Python 3.10 or newer"
add_pip || create "has no working pip, even after ensurepip"
rm -f "$stamp"
install "${1:-}"
# pip trusts its records, even of a package that is half there.
if ! basics_work || numba_is_broken; then
    if may_empty || ! basics_work; then  # a user's own goes on if only numba is broken
        create "cannot import one of: $modules"
        install "${1:-}"
        basics_work || fail "pip ended well, but .venv cannot import one of: $modules" "$see_settings"
    fi
    ! numba_is_broken || touch $no_numba
fi
if [ -e $no_numba ]; then
    echo "setup: numba does not install or load here, so only the jitted pairs will fail." >&2
    echo "setup: $see_settings" >&2
    echo "setup: to try again, move or delete .venv" >&2
fi
cp pyproject.toml "$stamp"
