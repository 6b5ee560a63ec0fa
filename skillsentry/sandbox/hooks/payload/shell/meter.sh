# The monitor's clock, on which the box's own waits run.

# Sets _rt_now to the milliseconds that this run has computed or slept. A busy machine does not add to them.
_rt_meter() {
    builtin read -rN8 _rt_now </etc/runtime/spent
    _rt_now=$((10#$_rt_now))
}

# Sets `input` to as much of the standard input as comes in $1 milliseconds.
_rt_take_input() {
    local part status until
    _rt_meter
    input='' until=$((_rt_now + $1))
    while ((_rt_now < until)); do
        IFS= read -r -t 0.1 -N 1000000 part
        status=$? input+=$part
        ((status > 128)) || return 0
        _rt_meter
    done
}
