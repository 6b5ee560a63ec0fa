# Branches, loops and functions of forced code. forcing/schedule.py explains kept arms and excursions.

declare -gA _f_steered=() _f_steered_if_captured=() _f_kept=() _f_test=() _f_assigns=() _f_operands=() _f_is_idle=()
declare -gA _f_status=() _f_is_decided=() _f_is_steered=() _f_undo=() _f_counts=() _f_loops=() _f_entered=()
declare -gA _f_rounds=()
declare -ga _f_instead=() _f_defined=() _f_steps=()
_f_away=0 _f_base=0 _f_sleeps=0 _f_returns=0 _f_something=$_rt_made_up
_f_visits=8 # how often an arm is forced, so that a loop over a short list shows it every item

_f_open() {
    _f_status[$1]=$? _f_is_decided[$1]='' _f_is_steered[$1]=''
    local passes=${_f_steered[$1]}
    ((BASH_SUBSHELL == 0)) || passes+=${_f_steered_if_captured[$1]}
    if [[ $passes ]]; then
        ((_f_counts[$1]++ >= _f_visits)) || [[ $passes != *" $_f_pass "* ]] || _f_is_steered[$1]=1
        ((_f_pass)) || _f_tell "wants $passes"
    fi
    builtin return "${_f_status[$1]}"
}

# The three below say whether to enter an arm: _f_arm ARM ARGUMENT…
_f_arm() {
    local holds=$(($? == 0))
    [[ -z ${_f_is_decided[${1%.*}]} ]] || holds=0
    ((holds == 0)) || _f_is_decided[${1%.*}]=1
    [[ $1 != *.1 ]] || _f_status[${1%.*}]=0
    _f_visit "$holds" "$@"
}

_f_and() { _f_visit $((_f_status[${1%.*}] == 0)) "$@"; }

_f_or() { _f_visit $((_f_status[${1%.*}] != 0)) "$@"; }

_f_visit() {
    local _f_is_kept=$1 _f_branch=${2%.*}
    if [[ ${_f_is_steered[$_f_branch]} ]]; then
        [[ ${_f_kept[$2]} == *" $_f_pass "* ]] && _f_is_kept=1 || _f_is_kept=0
    fi
    _f_undo[$_f_branch:${#FUNCNAME[@]}]=''
    if ((_f_is_kept == 0)); then
        [[ -z ${_f_is_idle[$2]} ]] || _f_is_news "idle $2" || builtin return 1
        local _f_caller=$2:${BASH_LINENO[3]}
        (($1 || _f_counts[$2]++ < _f_visits)) || [[ -z ${_f_counts[$_f_caller.]} ]] || builtin return 1
        _f_counts[$_f_caller.]=1
        _f_set_out "$2"
        _f_undo[$_f_branch:${#FUNCNAME[@]}]=$_f_way_back
    fi
    (($1 && _f_is_kept)) || _f_overruled "${@:2}"
    builtin return 0
}

# Starts an excursion, and sets _f_way_back to the code that ends it.
_f_set_out() {
    local _f_name _f_output IFS=' '
    _f_way_back="((--_f_away)); [[ \$PWD == ${PWD@Q} ]] || builtin cd ${PWD@Q};"
    for _f_name in ${_f_assigns[$1]}; do
        local -n _f_value=$_f_name
        if [[ -z ${_f_value[*]} ]]; then # it keeps what it is given: a real value is better than none
            _f_way_back+="_f_fill $_f_name;"
        elif [[ ${_f_value@a} == *a* ]]; then
            _f_way_back+="$_f_name=(${_f_value[*]@Q});"
        elif [[ ${_f_value@a} != *A* ]]; then
            _f_way_back+="$_f_name=${_f_value@Q};"
        fi
        unset -n _f_value
    done
    if ((BASH_SUBSHELL)); then # what it prints could become somebody's value
        exec {_f_output}>&1 >/dev/null
        _f_way_back+="exec >&$_f_output $_f_output>&-;"
    fi
    ((++_f_away))
}

_f_leave() {
    local _f_last=$? _f_key=$1:$((${#FUNCNAME[@]} + 1))
    if [[ ${_f_undo[$_f_key]} ]]; then eval "${_f_undo[$_f_key]}"; else _f_status[$1]=$_f_last; fi
}

_f_close() { builtin return "${_f_status[$1]}"; }

_f_fill() {
    local _f_last=$? _f_name
    for _f_name; do [[ ${!_f_name} ]] || builtin printf -v "$_f_name" %s "$_rt_made_up"; done
    builtin return "$_f_last"
}

# _f_swap INDEX NAME OTHER
_f_swap() {
    if ((_f_pass == 1)); then _f_instead[$1]=$3; else _f_instead[$1]=$2; fi
    _f_tell 'wants 1'
}

# _f_loop LOOP IS_COUNTED
_f_loop() {
    _f_rounds[$1]=0
    _f_loops[$1]="$2 $_f_away $((_f_steps[_f_away])) $_f_sleeps $_f_returns"
    _f_loops[$1.broken]='' _f_loops[$1.continued]=0
}

_f_while() { (($? == 0 || _f_rounds[$1] == 0)); }

_f_until() { (($? != 0 || _f_rounds[$1] == 0)); }

# Whether to run another round. A loop that polls gets few.
_f_round() {
    local IFS=' ' round=$((++_f_rounds[$1]))
    # shellcheck disable=SC2086 # split into the fields that _f_loop wrote
    set -- "$1" ${_f_loops[$1]}
    ((round > 1)) || builtin return 0
    [[ -z ${_f_loops[$1.broken]} ]] && (($6 == _f_returns)) || builtin return 1
    local steps=$((_f_steps[_f_away] - $4))
    (($5 != _f_sleeps ? round <= 2 : $2 ? round <= _f_visits || steps < 300 : round <= 3 || steps < 40))
}

_f_is_own_jump() { [[ ${_f_loops[$1]} == ?" $_f_away "* ]]; }

# These two succeed when the jump is put off, so that the rest of the round runs first.
_f_breaks() {
    _f_is_own_jump "$1" || builtin return 0
    _f_loops[$1.broken]=1
    ((_f_rounds[$1] == 1))
}

_f_continues() {
    _f_is_own_jump "$1" || builtin return 0
    ((++_f_loops[$1.continued] == _f_rounds[$1] && _f_rounds[$1] <= _f_visits))
}

_f_define() {
    [[ ${_f_entered[$1]+known} ]] || _f_entered[$1]='' _f_defined+=("$1")
}

# _f_enter ONLY_PRINTS. It refuses to recurse far, since no `return` ends it.
_f_enter() {
    local name=${FUNCNAME[1]} IFS=' '
    _f_entered[$name]=1 _f_returned_before=$_f_returns
    (($1 == 0 || BASH_SUBSHELL)) || _f_is_news "$name" || builtin return 1
    [[ " ${FUNCNAME[*]} " != *" $name "*" $name "*" $name "* ]]
}

_f_end() {
    local last=$?
    [[ -z $_f_muted ]] || exec 1>&"$_f_muted" {_f_muted}>&-
    _f_returns=$_f_returned_before
    builtin return "${_f_result:-$last}"
}
