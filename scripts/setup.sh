#!/usr/bin/env bash
# Installs what SkillSentry needs and this machine lacks, and says what it installs.
#
#   scripts/setup.sh          SkillSentry in .venv, and the box's runtime
#   scripts/setup.sh dev      also the test tools, and the runtime's rarer languages
#   scripts/setup.sh dev,ci   also the browser, the linters and the MCP SDKs of CI
#
# The few programs that the host needs come from the system's package manager, as root or through sudo.
# Failing that, or with SETUP_WITHOUT_ROOT=1, they come from conda-forge and go into .tools.
set -euo pipefail
cd "$(dirname "$0")/.."

extras=${1:-}
tools=$PWD/.tools
PATH=$PATH:$tools/bin

# What is needed, and its package for apt, dnf, pacman and conda. "-" is no package.
packages="
git          git          git          git          git
python       python3-venv python3      python       python=3.12
"
[[ $extras != *ci* ]] || packages+="
bwrap        bubblewrap   bubblewrap   bubblewrap   bubblewrap
chromium     chromium     chromium     chromium     -
shellcheck   shellcheck   ShellCheck   shellcheck   shellcheck
npm          npm          npm          npm          nodejs
actionlint   -            -            actionlint   actionlint
"

say() { printf 'setup: %s\n' "$*" >&2; }
fail() { say "$*"; exit 4; }
has() { command -v "$1" > /dev/null; }

usable_python() {
  local python
  for python in python3 python3.{14,13,12,11} "$tools/bin/python3"; do
    if "$python" -I -c 'import ensurepip, sys; sys.exit(sys.version_info < (3, 11))' 2> /dev/null; then
      command -v "$python"
      return
    fi
  done
  return 1
}

is_present() {
  case $1 in
    python) .venv/bin/python -I -c 'import pip' 2> /dev/null || usable_python > /dev/null ;;
    chromium) has chromium || has chromium-browser || has google-chrome ;;
    *) has "$1" ;;
  esac
}

# Fills `wanted` with the packages, from one column of the table, of all that is still missing.
find_missing() {
  local row
  wanted=()
  while read -r -a row; do
    if [ "${#row[@]}" -gt 0 ] && [ "${row[$1]}" != - ] && ! is_present "${row[0]}"; then
      wanted+=("${row[$1]}")
    fi
  done <<< "$packages"
  [ "${#wanted[@]}" -gt 0 ]
}

can_be_root() {
  [ -z "${SETUP_WITHOUT_ROOT:-}" ] || return 1
  [ "$(id -u)" -ne 0 ] || return 0
  has sudo || return 1
  sudo -n true 2> /dev/null && return
  [ -t 0 ] && say "asking sudo, to install: ${wanted[*]}" && sudo -v
}

as_root() { if [ "$(id -u)" -eq 0 ]; then "$@"; else sudo "$@"; fi; }

install_from_system() {
  local manager column
  if has apt-get; then manager=apt-get column=1
  elif has dnf; then manager=dnf column=2
  elif has pacman; then manager=pacman column=3
  else return 0
  fi
  find_missing "$column" && can_be_root || return 0
  say "installing with $manager: ${wanted[*]}"
  case $manager in
    apt-get)
      as_root apt-get -qq update || true # one dead source need not stop the others
      as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq -y --no-install-recommends \
        -o DPkg::Lock::Timeout=120 install ca-certificates "${wanted[@]}" > /dev/null
      ;;
    dnf) as_root dnf -q -y install "${wanted[@]}" ;;
    pacman) as_root pacman -S --needed --noconfirm "${wanted[@]}" ;;
  esac
}

install_from_conda_forge() {
  local client log verb=create
  find_missing 4 || return 0
  say "installing from conda-forge into .tools: ${wanted[*]}"
  [ ! -d "$tools/conda-meta" ] || verb=install
  for client in micromamba mamba conda; do
    if has "$client"; then
      log=$("$client" "$verb" --yes --prefix "$tools" --override-channels --channel conda-forge \
        "${wanted[@]}" 2>&1) || fail "$client failed:"$'\n'"$log"
      return
    fi
  done
  python3 -I -m venv build/installer > /dev/null 2>&1 ||
    fail "without root this needs micromamba, or a python3 with its venv module. Install one and try again."
  build/installer/bin/python -I -m pip install --quiet 'py-rattler>=0.30,<0.31'
  build/installer/bin/python -I scripts/conda_install.py "$tools" "${wanted[@]}"
}

install_skillsentry() {
  local python stamp=.venv/installed-${extras:-plain}
  if ! .venv/bin/python -I -c 'import pip' 2> /dev/null || [ "$(cat .venv/home 2> /dev/null)" != "$PWD" ]; then
    python=$(usable_python) || fail "SkillSentry needs Python 3.11 or later, with its venv module."
    say "making the virtual environment .venv with $python"
    "$python" -I -m venv .venv
    rm -f .venv/installed-*
    echo "$PWD" > .venv/home
  fi
  if [ "$(cat "$stamp" 2> /dev/null)" != "$(cksum pyproject.toml requirements.lock)" ]; then
    say "installing SkillSentry and its locked libraries${extras:+ ($extras)} into .venv"
    .venv/bin/python -I -m pip install --quiet --disable-pip-version-check \
      --constraint requirements.lock --editable ".${extras:+[$extras]}"
    cksum pyproject.toml requirements.lock > "$stamp"
  fi
  # pip compiles nothing of an editable install, and Python may have been told not to.
  .venv/bin/python -I -m compileall -qq -x hooks/payload skillsentry
}

# SkillSentry finds Git on PATH, so the virtual environment adds .tools/bin to it as Python starts.
expose_tools() {
  [ -d "$tools/bin" ] || return 0
  .venv/bin/python -I - "$tools/bin" << 'PYTHON'
import pathlib, sys, sysconfig
line = f"import os; os.environ['PATH'] = os.environ.get('PATH', os.defpath) + {':' + sys.argv[1]!a}\n"
pathlib.Path(sysconfig.get_path("purelib"), "skillsentry_tools.pth").write_text(line)
PYTHON
}

if [ "$(uname -s)" = Linux ]; then
  install_from_system || say "the system's package manager failed"
  install_from_conda_forge
else
  say "this is not Linux, so audits will need a running Docker engine"
fi
install_skillsentry
expose_tools
.venv/bin/skillsentry setup ${extras:+--all} >&2
[[ $extras != *ci* ]] || npm ci --ignore-scripts --no-audit --no-fund --silent
