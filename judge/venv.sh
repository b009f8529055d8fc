#!/bin/sh
# Bring .venv/ up to date with pyproject.toml. With the argument `dev`, add the test tools.
set -eu
python=${PYTHON:-python3}
case ${1:-} in
    dev) wanted='.[dev]' stamp=.venv/.ready-dev modules='numba rich pytest ruff mypy' ;;
    *) wanted=. stamp=.venv/.ready modules='numba rich' ;;
esac

fail() {
    printf 'setup: %s\n' "$@" >&2
    exit 2
}

has_modules() {
    # shellcheck disable=SC2086
    .venv/bin/python -c 'import sys, importlib.util as u
sys.exit(not all(u.find_spec(name) for name in sys.argv[1:]))' $modules 2>/dev/null
}

new_enough() {
    "$1" -c 'import sys; sys.exit(sys.version_info < (3, 10))' 2>/dev/null
}

create() {
    new_enough "$python" || fail \
        "Python 3.10 or newer is needed, and $python is: $("$python" -V 2>&1 || true)" \
        "install one, then name it: make judge PYTHON=python3.12"
    "$python" -m venv --clear .venv || fail \
        "$python cannot make a virtual environment" \
        "on Debian and Ubuntu: sudo apt install python3-venv"
}

install() {
    .venv/bin/python -m pip install --quiet --disable-pip-version-check --editable "$wanted" ||
        fail "pip could not install the dependencies; see above, then run make again"
}

works() {
    has_modules && .venv/bin/python -c 'import numba, rich.progress' 2>/dev/null
}

if cmp -s pyproject.toml "$stamp" && has_modules; then
    exit 0
fi
echo "Setting up .venv/ ..." >&2
rm -f "$stamp"
if ! { new_enough .venv/bin/python && .venv/bin/python -m pip --version >/dev/null 2>&1; }; then
    create
fi
install
if ! works; then  # pip trusts its records, even of a package that is half there
    create
    install
    works || fail "numba does not load; to see why: .venv/bin/python -c 'import numba'"
fi
cp pyproject.toml "$stamp"
