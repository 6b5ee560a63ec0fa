# Read by every bash in a forced world. The first script to start is forced; those that it starts only run.

# Sets _rt_script to the script's full path, if it has a forced form.
_rt_is_forceable() {
    _rt_script=$1
    [[ $_rt_script == /* ]] || _rt_script=$PWD/$_rt_script
    _rt_script=${_rt_script//\/.\//\/}
    [[ -f $_rt_mirror$_rt_script ]]
}

_rt_force() {
    # shellcheck source=supervisor.sh
    . "$_rt_root/shell/forcing/supervisor.sh"
    _f_force "$_rt_script" "$@"
}

if [[ ${RUNTIME_PASS-} ]]; then
    :
elif [[ ${RUNTIME_EXPORTED-} ]]; then
    # shellcheck source=runtime.sh
    . "$_rt_root/shell/forcing/runtime.sh"
    unset -f exit trap
elif [[ ${RUNTIME_NESTED-} ]]; then
    :
elif [[ -z ${BASH_EXECUTION_STRING-} ]] && _rt_is_forceable "$0"; then
    _rt_force "$@"
    exit 0
else
    source() {
        if _rt_is_forceable "$1"; then (_rt_force "${@:2}"); else builtin source "$@"; fi
    }
fi
