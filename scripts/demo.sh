#!/usr/bin/env bash
# Installs what is missing, then audits an example that leaks a credentials file.
set -euo pipefail
cd "$(dirname "$0")/.."

scripts/setup.sh
printf '\n$ .venv/bin/skillsentry audit examples/changelog-writer --out build/demo\n\n'
code=0
.venv/bin/skillsentry audit examples/changelog-writer --out build/demo || code=$?

if [ "$code" -ne 1 ]; then
  printf '\nThe example should have been found unsafe. Run .venv/bin/skillsentry doctor to see why not.\n' >&2
  exit 4
fi
printf '\nThat example leaks on purpose. Its full report is build/demo/report.html.\n'
printf 'Audit a skill of your own with: .venv/bin/skillsentry audit PATH\n'
