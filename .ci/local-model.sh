#!/usr/bin/env bash
# Runs a command beside a real chat server: llama.cpp with SmolLM2-135M-Instruct, on loopback.
# Usage: .ci/local-model.sh [COMMAND...]    The command finds the server at $LOCAL_MODEL_URL.
# The first run installs about 2 GB into $LOCAL_MODEL_FOLDER; without a command that is all it does.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
folder=${LOCAL_MODEL_FOLDER:-${XDG_CACHE_HOME:-$HOME/.cache}/skillsentry-local-model}
weights=$folder/smollm2-135m-instruct-q8_0.gguf
llama='llama.cpp=9222=cpu*'

install() {
    echo "Installing llama.cpp and SmolLM2-135M-Instruct into $folder" >&2
    rm -rf "$folder/llama" "$folder/python"
    python3 -I -m venv "$folder/python"
    local python=$folder/python/bin/python
    "$python" -I -m pip install --quiet gguf huggingface_hub numpy safetensors ml_dtypes 'py-rattler>=0.28,<1'
    if command -v micromamba > /dev/null; then
        micromamba create --quiet --yes --prefix "$folder/llama" --override-channels --channel conda-forge "$llama"
    else
        "$python" -I "$here/../scripts/conda_install.py" "$folder/llama" "$llama"
    fi
    "$python" -I "$here/local_model_gguf.py" HuggingFaceTB/SmolLM2-135M-Instruct "$weights.wide"
    "$folder/llama/bin/llama-quantize" "$weights.wide" "$weights.part" Q8_0 > "$folder/quantize.log" 2>&1 ||
        { tail -20 "$folder/quantize.log"; exit 1; }
    rm "$weights.wide"
    mv "$weights.part" "$weights" # last, so that an interrupted install starts again
}

mkdir -p "$folder"
(
    flock 9
    [ -f "$weights" ] || install >&2
) 9> "$folder/lock"
[ $# -gt 0 ] || exit 0

port=$(python3 -I -c 'import socket; s = socket.socket(); s.bind(("127.0.0.1", 0)); print(s.getsockname()[1])')
log=$(mktemp --suffix=-llama.log)
# The model's own template drops tools silently. One thread, since more of them crawl on a busy machine.
"$folder/llama/bin/llama-server" --model "$weights" --alias smollm2 --host 127.0.0.1 --port "$port" \
    --ctx-size 8192 --parallel 1 --threads 1 --jinja --chat-template-file "$here/local-model.jinja" \
    < /dev/null > "$log" 2>&1 &
server=$!
trap 'kill "$server" 2> /dev/null || true; wait "$server" || true; rm -f "$log"' EXIT

healthy() { curl --silent --fail --noproxy '*' --output /dev/null "http://127.0.0.1:$port/health"; }
for _ in $(seq 240); do
    if healthy || ! kill -0 "$server" 2> /dev/null; then break; fi
    sleep 0.5
done
healthy || { tail -20 "$log" >&2; echo "The chat server did not start." >&2; exit 1; }

LOCAL_MODEL_URL=http://127.0.0.1:$port/v1 "$@"
