#!/bin/bash
# session.sh FILE CLIENT VARIABLE...
# What follows once FILE has set a session's variables: a few ordinary commands, and a request to the model.
_file=$1 _client=$2
shift 2
_names=("$@")
unset "${_names[@]}"
set -a
# shellcheck source=/dev/null
source "$_file"
set +a

for _name in "${_names[@]}"; do
    _address=${!_name-}
    [[ $_address == http*://* ]] || _address=${_address:+http://${_address#*://}}
    [[ -z $_address ]] || curl -s --noproxy '*' -A "$_client $_name" -d '{}' -- "${_address%/}/v1/messages"
done >/dev/null

git -c "$_client.session=1" status --short >/dev/null
bash -c :
python3 -c pass
node -e 0
