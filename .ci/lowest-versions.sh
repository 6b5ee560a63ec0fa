#!/usr/bin/env bash
# Audits the examples on the very lowest version of each dependency that pyproject.toml declares.
set -euo pipefail
cd "$(dirname "$0")/.."

folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
python=$folder/venv/bin/python

# Exact pins: a resolver's own "lowest" would step over a bound that cannot be installed.
.venv/bin/python -I -c '
import tomllib
for wanted in tomllib.load(open("pyproject.toml", "rb"))["project"]["dependencies"]:
    assert ">=" in wanted, f"{wanted} has no lower bound"
    print(wanted.replace(">=", "=="))' > "$folder/lowest.txt"
.venv/bin/python -I -m venv --without-pip "$folder/venv"
.venv/bin/python -I -m pip --python "$python" install --quiet --no-compile --disable-pip-version-check \
  --requirement "$folder/lowest.txt" pytest

for box in bubblewrap docker; do
  code=0
  "$python" -m skillsentry audit examples/changelog-writer --quiet --sandbox "$box" \
    --out "$folder/$box" > "$folder/printed" || code=$?
  if [ "$code" != 1 ] || [ ! -s "$folder/$box/report.html" ]; then
    cat "$folder/printed"
    echo "The audit in $box exited $code, where 1 and a report were expected." >&2
    exit 1
  fi
done
# What that audit does not reach: the other parsers, other encodings, and a model.
"$python" -m pytest -q -p no:cacheprovider tests/test_libraries.py tests/skill/test_text.py
