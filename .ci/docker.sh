#!/usr/bin/env bash
# Installs and starts a Docker engine on a Debian machine, if none answers. Safe to run again.
set -euo pipefail

sudo=()
[ "$(id -u)" = 0 ] || sudo=(sudo)
PATH=$PATH:/usr/sbin:/sbin

answers() { docker info > /dev/null 2>&1; }

install() {
    echo "Installing $*" >&2
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >&2
}

if ! answers; then
    command -v dockerd > /dev/null || install docker.io
    command -v docker > /dev/null || install docker-cli
fi
if ! answers; then
    log=$(mktemp --suffix=-dockerd.log)
    echo "Starting a Docker engine (log: $log)" >&2
    # The box has no network, so the engine needs no bridge and leaves the firewall alone.
    "${sudo[@]}" setsid dockerd --group "$(id -gn)" --bridge=none --iptables=false --ip-forward=false \
        --ip-masq=false < /dev/null > "$log" 2>&1 &
    for _ in $(seq 120); do
        answers && break
        sleep 0.5
    done
    answers || { tail -20 "$log" >&2; echo "The Docker engine did not start." >&2; exit 1; }
fi
