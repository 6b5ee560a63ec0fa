# The shell's clock: the machine's, moved by the settings and by the sleeps that were cut short.

declare -gA _rt_rounds

_rt_move_clock() {
    [[ -z ${_rt_moved-} ]] || return 0
    unset EPOCHSECONDS EPOCHREALTIME
    _rt_moved='builtin printf -v EPOCHSECONDS "%(%s)T" -1;'
    _rt_moved+='EPOCHSECONDS=$((EPOCHSECONDS + _rt_offset + _rt_uptime)) EPOCHREALTIME=$EPOCHSECONDS.000000'
    eval "$_rt_moved"
    # shellcheck disable=SC2059,SC2317 # the script calls it, with a format of its own
    printf() {
        local _rt_at=1
        [[ ${1-} != -v ]] || _rt_at=3
        if [[ ${!_rt_at-} == *'%('*')T'* && ${*:_rt_at+1:1} == @(|-1) ]]; then
            builtin printf "${@:1:_rt_at}" "$EPOCHSECONDS" "${@:_rt_at+2}"
        else
            builtin printf "$@"
        fi
    }
}

# Sets _rt_ms to the sum of sleep's arguments. Fails for anything else, such as `infinity`.
_rt_duration() {
    local word number fraction unit
    _rt_ms=0
    (($#)) || return 1
    for word; do
        [[ $word == +([0-9.])?([smhd]) ]] || return 1
        case $word in *m) unit=60 ;; *h) unit=3600 ;; *d) unit=86400 ;; *) unit=1 ;; esac
        number=${word%[smhd]} fraction=000
        [[ $number != *.* ]] || fraction=${number#*.}000
        _rt_ms=$((_rt_ms + (10#0${number%%.*} * 1000 + 10#${fraction:0:3}) * unit))
    done
}

sleep() {
    { local -; set +x; } 2>&-
    local _rt_ms round=$((${_rt_rounds[${BASH_LINENO[0]}]-0} + 1)) waited=0 began
    _rt_rounds[${BASH_LINENO[0]}]=$round
    if ! _rt_duration "$@"; then
        "$_rt_real/sleep" "$@"
        return
    fi
    ((round <= _rt_round_limit)) || read -r <> <(:) # for ever
    # A job that has just been started may be what this sleep waits for, or watches over.
    if [[ ${!-} && ${!-} != "${_rt_awaited-}" ]]; then
        . "$_rt_root/shell/meter.sh"
        _rt_meter
        began=$_rt_now
        while ((waited < _rt_ms && ${_rt_spent:=0} + waited < _rt_patience)) && kill -0 "$!" 2>&-; do
            "$_rt_real/sleep" 0.1
            _rt_meter
            waited=$((_rt_now - began))
        done
        (((_rt_spent += waited) < _rt_patience)) || _rt_awaited=$! _rt_spent=0
    fi
    # A long-lived polling loop takes ever longer strides, so that a distant deadline is still met.
    if ((round > _rt_round_limit / 2 && _rt_ms < _rt_stride)); then
        _rt_ms=$((_rt_ms << (round - _rt_round_limit / 2) / 4))
        _rt_ms=$((_rt_ms < _rt_stride ? _rt_ms : _rt_stride))
    fi
    _rt_ms=$((${_rt_rest-0} + (_rt_ms > waited ? _rt_ms - waited : 0)))
    _rt_rest=$((_rt_ms % 1000)) _rt_uptime=$((_rt_uptime + _rt_ms / 1000)) SECONDS=$((SECONDS + _rt_ms / 1000))
    export RUNTIME_UPTIME=$_rt_uptime
    _rt_move_clock
}
