# One pass over a script: bash -c '. pass.sh' SCRIPT ARGUMENT…

_f_pass=${RUNTIME_PASS%% *} _f_script=${RUNTIME_PASS#* } _f_pipe=97
. "$_rt_root/shell/forcing/runtime.sh"
mapfile -t -u 98 _f_words
for _f_key in "${_f_words[@]}"; do _f_said["$_f_key"]=1; done
unset RUNTIME_PASS
# shellcheck source=/dev/null
. "$_rt_mirror$_f_script"

# The last function goes first, as it tends to call the others, with real values.
for ((_f_next = ${#_f_defined[@]} - 1, _f_known = 0; _f_known < ${#_f_defined[@]}; _f_next = ${#_f_defined[@]} - 1)); do
    for ((_f_known = ${#_f_defined[@]}; _f_next >= 0; _f_next--)); do
        _f_function=${_f_defined[_f_next]} _f_away=0
        [[ ${_f_entered[$_f_function]} ]] || eval '"$_f_function" "$_rt_made_up"{,,,}'
    done
done
for _f_handler in "${_f_handlers[@]}"; do eval "$_f_handler"; done
wait
_f_tell end
