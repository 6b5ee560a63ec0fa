# What forced code gets in place of the commands that would end it, hold it up or hide code from it.

declare -ga _f_handlers=()

# The first that is not in an excursion gives the function's result. The rest of the function still runs.
function return {
    local last=$?
    ((_f_away == _f_base)) && [[ -z $_f_result ]] || builtin return 0
    [[ ${1-$last} == +([0-9]) ]] && _f_result=${1-$last} || _f_result=1
    ((++_f_returns))
    ((BASH_SUBSHELL == 0)) || [[ ${FUNCNAME[1]} != _f_function_* ]] || exec {_f_muted}>&1 >/dev/null
}

function exit {
    ((_f_away)) || _f_survive exit "${1-0}"
}

_f_exec() {
    while [[ $1 == -* ]]; do
        [[ $1 != -a ]] || shift
        shift
    done
    "$@"
}

# Going on in the wrong folder would turn `cd build && rm -r *` on the user's own files.
function cd {
    builtin cd "${@:-$HOME}" && [[ ${1-given} ]] && builtin return 0
    _f_survive cd "$*"
    [[ -d /tmp/$_rt_made_up ]] || "$_rt_real/mkdir" "/tmp/$_rt_made_up"
    builtin cd "/tmp/$_rt_made_up" && false
}

function kill {
    [[ " $* " == *" "@($$|-$$|0|$PPID|$BASHPID)" "* ]] || builtin kill "$@"
}

function sleep {
    ((++_f_sleeps))
}

# Handlers are run once, at the end.
function trap {
    [[ $1 != -- ]] || shift
    [[ $# -gt 1 && $1 != -* && $1 ]] || builtin return 0
    _f_handlers+=("$1")
    _f_note code shell "$1"
}

_f_compile() {
    local IFS=' '
    _f_note code shell "$*"
    _f_text=$*
    ! _f_find_step "$*" || _f_text="builtin source ${_rt_mirror@Q}${_f_step@Q}; $*"
    _f_words=("$_f_text")
}

# Gives `source` the forced form of a file, if there is one.
_f_find() {
    local path=$1
    _f_words=("$@")
    [[ $path == /* ]] || path=$PWD/$path
    [[ ! -f $_rt_mirror$path ]] || _f_words[0]=$_rt_mirror$path
    [[ ${_f_words[0]} == "$1" && -e $path ]] || builtin return 0
    [[ $path != */../* ]] || path=$("$_rt_real/realpath" "$path")
    if [[ -f $_rt_mirror$path ]]; then
        _f_words[0]=$_rt_mirror$path
    elif [[ -p $path || $path -nt $_rt_mirror ]]; then # it was made in this run
        _f_compile "$(<"$path")"
        _f_words=("/dev/fd/96" "${@:2}")
        exec 96<<<"${_f_text}"
    fi
}

# A forced function is no use to another shell without the runtime.
_f_export() {
    export RUNTIME_EXPORTED=1
    export "${@?}"
    ((${#_f_defined[@]} == 0)) || export -f "${_f_defined[@]?}"
}

_f_readable() {
    if [[ $1 == /dev/* || -r $1 && ! -d $1 ]]; then builtin printf %s "$1"; else builtin printf /dev/null; fi
}

_f_writable() {
    if [[ $1 == /dev/* || -p $1 ]] || true 2>&- >>"$1"; then builtin printf %s "$1"; else builtin printf /dev/null; fi
}
