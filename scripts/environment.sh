# Shared by ./run and ./test, which set $root. `need EXTRA` makes sure that $venv holds Noughts
# with that extra ("base" for none). Once it does, this costs one checksum and starts no Python.
venv=$root/.venv

need() {
    # A changed pyproject.toml or a moved clone gives another stamp, and so a new environment.
    stamp="$(cksum <"$root/pyproject.toml") $root"
    if [ -x "$venv/bin/python" ] && grep -qsxF "$1 $stamp" "$venv/ready"; then
        return
    fi
    for python in python3 python3.14 python3.13 python3.12 python3.11 python; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            # Standard input and output belong to the game.
            "$python" "$root/scripts/install.py" "$1" "$stamp" </dev/null >&2
            return
        fi
    done
    echo "Noughts needs Python 3.11 or newer, and none was found on the PATH." >&2
    exit 2
}
