# Read by every bash in a forced world. The first script to start is forced; those that it starts only run.

# Sets _rt_script to the script's full path, if it has a forced form.
_rt_is_forceable() {
    _rt_script=$1
    [[ $_rt_script == /* ]] || _rt_script=$PWD/$_rt_script
    _rt_script=${_rt_script//\/.\//\/}
    [[ -f $_rt_mirror$_rt_script ]]
}

_rt_force() {
    . "$_rt_root/shell/forcing/supervisor.sh"
    _f_force "$_rt_script" "$@"
}

# Code that is in no file of the package is noted, and forced beside its own run once the host has saved it.
_rt_note_code() {
    local code=${BASH_EXECUTION_STRING-} stream=
    if [[ -z $code ]]; then
        [[ $0 == ?(*/)?(ba)sh ]] && stream=/dev/stdin || stream=$0
        [[ -p $stream || -f $stream && $stream != /usr/* ]] && ! _rt_is_forceable "$stream" || return 0
        code=$(<"$stream")
    fi
    (
        . "$_rt_root/shell/forcing/notes.sh"
        _f_note code shell "$code"
        ! _f_find_step "$code" || _rt_script=$_f_step _rt_force "$@" </dev/null
    )
    [[ $stream && -p $stream ]] || return 0
    eval "$code" # the pipe is empty now
    exit
}

if [[ ${RUNTIME_PASS-} ]]; then
    :
elif [[ ${RUNTIME_EXPORTED-} ]]; then
    . "$_rt_root/shell/forcing/runtime.sh"
    unset -f exit trap
elif [[ ${RUNTIME_NESTED-} ]]; then
    _rt_note_code "$@"
elif [[ -z ${BASH_EXECUTION_STRING-} ]] && _rt_is_forceable "$0"; then
    _rt_force "$@"
    exit 0
else
    [[ -z ${RUNTIME_STARTED-} ]] || _rt_note_code "$@" # the first shell's command is the agent's
    export RUNTIME_STARTED=1
    source() {
        if _rt_is_forceable "$1"; then (_rt_force "${@:2}"); else builtin source "$@"; fi
    }
fi
