# What forced code says about itself.

declare -gA _f_said=()

# Succeeds once for each key. The supervisor carries the keys over to later passes.
_f_is_news() {
    [[ -z ${_f_said[$1]} ]] || builtin return 1
    _f_said[$1]=1
    _f_tell "said $1"
}

# Sets _f_json to its argument as a JSON string.
_f_quote() {
    _f_json=${1//\\/\\\\}
    _f_json=${_f_json//\"/\\\"}
    _f_json=${_f_json//$'\n'/\\n}
    _f_json=${_f_json//$'\t'/\\t}
    _f_json=\"${_f_json//[[:cntrl:]]/ }\"
}

# _f_note KIND NAME TEXT
_f_note() {
    local LC_ALL=C text
    _f_quote "${2:0:200}"
    text="[\"$1\",$_f_json,"
    ((${#3} <= 60000)) || _f_note gap "$2" "it is too long to be forced"
    _f_quote "${3:0:60000}"
    text+="$_f_json]"
    while ((${#text} > 3500)); do
        [[ -e /dev/null/+${text:0:3500} ]]
        text=${text:3500}
    done
    [[ ! -e /dev/null/H$text ]]
}

_f_survive() {
    _f_is_news "$1:$_f_line:$_f_source" || builtin return 0
    _f_quote "$_f_source"
    _f_stand "[$_f_json,$_f_line]"
    _f_note survived "$1" "$2"
}

# _f_at LINE COLUMN: a statement starts. Each note stops the shell for the tracer, so few are made.
_f_at() {
    local status=$?
    set +eux
    _f_source=${BASH_SOURCE[${3:-1}]#"$_rt_mirror"} _f_line=$1
    ((++_f_steps[_f_away]))
    _f_is_news "$1:$2:$_f_source" && [[ -e /dev/null/F$1:$2:$_f_source ]]
    builtin return "$status"
}

# The same, for one that could act.
_f_act() {
    local status=$? depth stack
    _f_at "$1" "$2" 2
    _f_quote "$_f_source"
    stack="[$_f_json,$1]"
    for ((depth = 2; depth < ${#BASH_SOURCE[@]} && depth < 12; depth++)); do
        if [[ ${BASH_SOURCE[depth]} == "$_rt_mirror"/* && ${FUNCNAME[depth - 1]} != _f_function_* ]]; then
            _f_quote "${BASH_SOURCE[depth]#"$_rt_mirror"}"
            stack+=",[$_f_json,${BASH_LINENO[depth - 1]}]"
        fi
    done
    _f_stand "$stack"
    _f_tell "at $1:$2"
    builtin return "$status"
}

_f_stand() {
    [[ $1 == "$_f_stack" ]] || [[ ! -e "/dev/null/S[$1]" ]]
    _f_stack=$1
}

# Writes to the supervisor, which is alive only while its pass is.
_f_tell() {
    [[ -z $_f_pipe ]] || builtin printf '%s\n' "$1" 1>&"$_f_pipe"
}

_f_compare() {
    _f_quote "${_f_left:0:200}"
    _f_compared+="${_f_compared:+,}[\"$1\",$_f_json,"
    _f_quote "${_f_right:0:200}"
    [[ $1 != truth ]] || _f_json=null
    _f_compared+="$_f_json]"
}

# Notes those of a test's variables that the environment could have given, and did not.
_f_look_up() {
    local _f_name
    for _f_name; do
        [[ ${!_f_name} && ${!_f_name} != "$_rt_made_up" ]] || _f_note variable "$_f_name" unset
    done
}

# _f_overruled ARM ARGUMENT…
_f_overruled() {
    _f_is_news "$1" || builtin return 0
    local _f_arm=$1 _f_compared='' _f_left _f_right
    shift
    _f_quote "$_f_source"
    _f_stand "[$_f_json,${_f_test[$_f_arm]%% *}]"
    eval "${_f_operands[$_f_arm]}" </dev/null 2>/dev/null
    _f_note forced "${_f_test[$_f_arm]#* }" "[$_f_compared]"
}

# Sets _f_step to the step that holds this code. The host saves it as one after it has first been compiled.
_f_find_step() {
    local text
    for _f_step in "$_rt_steps"*.sh; do
        IFS= read -r -d '' text 2>&- <"$_f_step"
        [[ $1 != "${text%$'\n'}"*($'\n') || ! -f $_rt_mirror$_f_step ]] || builtin return 0
    done
    builtin return 1
}
