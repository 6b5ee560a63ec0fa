#!/usr/bin/env bash
# Installs what is missing, then runs the quick tests on every core. Arguments go to pytest.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh dev
exec .venv/bin/pytest -q -m "not slow" --numprocesses auto --dist worksteal "$@"
