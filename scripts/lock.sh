#!/usr/bin/env bash
# Rewrites requirements.lock from pyproject.toml. Needs uv. Pass --upgrade to move to newer releases.
set -euo pipefail
cd "$(dirname "$0")/.."

uv pip compile pyproject.toml --all-extras --universal --python-version 3.11 --quiet --no-annotate \
  --custom-compile-command scripts/lock.sh --output-file requirements.lock "$@"
