# Sourced by the other scripts. `set_up run|dev` makes .venv match uv.lock, and speaks only on standard error.

root=$(CDPATH= cd -- "$(dirname -- "$0")/.." && pwd -P)
venv=$root/.venv

find_python() {
    for python in python3 python python3.14 python3.13 python3.12 python3.11; do
        "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && return
    done
    echo "Paddock needs Python 3.11 or newer: https://www.python.org/downloads/"
    exit 1
}

find_uv() {
    for uv in "$root/.tools/bin/uv" uv; do
        "$uv" --version >/dev/null 2>&1 && return
    done
    find_python
    "$python" -m venv --clear "$root/.tools" >/dev/null || {
        echo "Python cannot make $root/.tools. On Debian or Ubuntu, first run: sudo apt install python3-venv"
        exit 1
    }
    "$root/.tools/bin/python" -m pip install --quiet --disable-pip-version-check uv
    uv=$root/.tools/bin/uv
}

set_up() {
    case $1 in
    run) program=paddock options=--no-dev ;;
    # Tests start hundreds of processes. Under PYTHONDONTWRITEBYTECODE each would compile all that it imports.
    dev) program=pytest options="--dev --compile-bytecode" ;;
    esac
    stamp=$venv/.set-up-$1
    # The folder counts too, since a moved .venv does not work.
    wanted="$root $(cat "$root/uv.lock" "$root/pyproject.toml" | cksum)"
    if [ -x "$venv/bin/python" ] && [ -x "$venv/bin/$program" ] && [ "$(cat "$stamp" 2>/dev/null)" = "$wanted" ]; then
        return
    fi
    echo "Setting up Paddock in $venv ..."
    find_uv
    if [ -f "$venv/bin/paddock" ] && ! grep -qF "$venv/" "$venv/bin/paddock"; then
        rm -rf "$venv"
    fi
    # --inexact leaves the development tools in place when only the server's packages are asked for.
    UV_PROJECT_ENVIRONMENT=$venv VIRTUAL_ENV= "$uv" sync --quiet --project "$root" --frozen --inexact $options
    echo "$wanted" >"$stamp"
} >&2
