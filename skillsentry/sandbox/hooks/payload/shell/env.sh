# Read by every bash at its start, after the settings.

declare -A _rt_files=([-]='') _rt_hits=() _rt_quiet=()
_rt_uptime=${RUNTIME_UPTIME:-0}

# Finds the path to report for a script, as JSON text; it is empty for other people's scripts.
_rt_locate='_rt_path=$_rt_file; [[ $_rt_path == /* ]] || _rt_path=${_rt_from:-$PWD}/$_rt_path;'
_rt_locate+='_rt_path=${_rt_path//\/.\//\/};'
_rt_locate+='while [[ $_rt_path == */../* ]]; do _rt_head=${_rt_path%%/../*};'
_rt_locate+='_rt_path=${_rt_head%/*}/${_rt_path#*/../}; done;'
_rt_locate+='[[ $_rt_file != - && ( $_rt_path == "$_rt_skills"* || $_rt_path == "$_rt_steps"* ) ]] || _rt_path=;'
_rt_locate+='_rt_path=${_rt_path//\\/\\\\}; _rt_files[$_rt_file]=${_rt_path//\"/\\\"}'

_rt_callers='for ((_rt_i = 1; _rt_i < ${#BASH_SOURCE[@]} && _rt_i < 8; _rt_i++)); do'
_rt_callers+=' _rt_path=${_rt_files[${BASH_SOURCE[_rt_i]:--}]-};'
_rt_callers+='_rt_stack+=${_rt_path:+,[\"$_rt_path\",${BASH_LINENO[_rt_i-1]}]}; done'

# `set -T`, which the step below needs, also hands RETURN traps down. This keeps one to its own function.
_rt_confine='trap() { unset -f trap; local depth=$((${#FUNCNAME[@]} - 1)) action=$1; shift;'
_rt_confine+='[[ $action == -* || -z $action || $# == 0 ]] || action="if [[ \${#FUNCNAME[@]} -lt $depth ||'
_rt_confine+=' \${#FUNCNAME[@]}\${FUNCNAME-} == $depth${FUNCNAME[1]-} ]]; then eval ${action@Q}; fi";'
_rt_confine+='builtin trap "$action" "$@"; }'

# Notes the stack before a command. A line that has run often is noted only if its command may act.
_rt_note='_rt_file=${BASH_SOURCE[0]:--}; [[ ${_rt_files[$_rt_file]+known} ]] || eval "$_rt_locate";'
_rt_note+='if [[ ${_rt_files[$_rt_file]} ]]; then _rt_stack="[\"${_rt_files[$_rt_file]}\",$_rt_line]";'
_rt_note+='[[ -z ${BASH_SOURCE[1]-} ]] || eval "$_rt_callers"; [[ ! -e /dev/null/S[$_rt_stack] ]]; fi;'
_rt_note+='case $BASH_COMMAND in ". "* | "source "*) _rt_from=$PWD ;; "trap "*" RETURN") eval "$_rt_confine" ;;'
_rt_note+=' "set -"*x*) trap "{ $_rt_step; } 2>&-" DEBUG ;; esac;'
_rt_note+='[[ -z ${_rt_moved-} ]] || eval "$_rt_moved"; _rt_key=$_rt_line${BASH_SOURCE-}$BASH_COMMAND;'
_rt_note+='_rt_hits[$_rt_key]+=.; [[ ${_rt_files[$_rt_file]} && ( ${#_rt_hits[$_rt_key]} -lt 5 ||'
_rt_note+=' $BASH_COMMAND != @(\(\(|\[|:|true|for |case |let |local |read |echo |printf |+([a-zA-Z0-9_+])=)* ||'
_rt_note+=' $BASH_COMMAND == *@(\$\([!\(]|\> [!0-9]| -[defrs] )* ) || $BASH_COMMAND == @(*EPOCH*|*\)T*|. *|source *) ]] ||'
_rt_note+=' _rt_quiet[$_rt_key]=1'

# Runs before each command, so it is short: bash parses it every time. It is one line and calls no function,
# which leaves LINENO and RETURN traps alone. Its last word restores `$_`.
_rt_step='_rt_last=$_ _rt_line=$LINENO;[[ ${_rt_quiet[$LINENO${BASH_SOURCE-}$BASH_COMMAND]-} ]]||'
_rt_step+='eval "$_rt_note";: "$_rt_last"'

command_not_found_handle() {
    if [[ $_rt_absent == *" $1 "* ]]; then
        echo "bash: $1: command not found" >&2
        return 127
    fi
    exec "$_rt_root/shell/command" "$@"
}

sleep() {
    { local -; set +x; } 2>&-
    . "$_rt_root/shell/clock.sh"
    sleep "$@"
}

if ((_rt_offset + _rt_uptime)); then
    . "$_rt_root/shell/clock.sh"
    _rt_move_clock
fi

if [[ ${MAKELEVEL-} && ${BASH_EXECUTION_STRING-} && -f /etc/runtime/recipes.sh ]]; then
    . "$_rt_root/make/recipe.sh"
fi

[[ -z ${RUNTIME_PASS-} ]] || return 0 # forced code makes its own notes

set -T
# shellcheck disable=SC2064 # the step is code
if [[ $- == *x* ]]; then # the step must not show in the script's own trace
    trap "{ $_rt_step; } 2>&-" DEBUG
else
    trap "$_rt_step" DEBUG
fi
