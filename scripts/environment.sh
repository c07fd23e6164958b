# Sourced by the other scripts. Makes .venv, and brings it up to date with the extras named in $extras.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)
venv=$root/.venv

if [ ! -x "$venv/bin/pip" ]; then
  for python in python3 python3.14 python3.13 python3.12 python3.11 python ''; do
    [ -n "$python" ] || { echo "Oracle Review needs Python 3.11 or later on the PATH." >&2; exit 2; }
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  "$python" -m venv --clear "$venv"
fi

stamp=$venv/.installed$extras
wanted="$root $(cat "$root/pyproject.toml" "$root/constraints.txt" | cksum)"
if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
  echo "Installing into $venv (once) ..." >&2
  "$venv/bin/python" -m pip install --quiet --disable-pip-version-check \
    --constraint "$root/constraints.txt" --editable "$root${extras:+[$extras]}" >"$venv/install.log" 2>&1 ||
    { cat "$venv/install.log" >&2; exit 2; }
  echo "$wanted" >"$stamp"
fi
