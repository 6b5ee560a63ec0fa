# Forces a script: starts a shell for each pass that its branches ask for, and ends what will not finish.

. "$_rt_root/shell/meter.sh"

declare -gA _f_hung=()

# Sets _f_family to a process's descendants, _f_ticks to their processor time, and _f_is_asleep.
_f_survey() {
    local file line fields pid at=0
    local -A children=() states=() ticks=()
    for file in /proc/[0-9]*/stat; do
        read -r line 2>&- <"$file" || continue
        read -ra fields <<<"${line##*) }"
        pid=${line%% *}
        children[${fields[1]}]+=" $pid" states[$pid]=${fields[0]} ticks[$pid]=$((fields[11] + fields[12]))
    done
    _f_family=("$1") _f_leaves=() _f_ticks=0 _f_is_asleep=1
    while pid=${_f_family[at++]-} && [[ $pid ]]; do
        [[ ${states[$pid]-Z} == [SZ] ]] || _f_is_asleep=0
        read -ra fields <<<"${children[$pid]-}"
        _f_family+=("${fields[@]}")
        ((at == 1)) || ((_f_ticks += ticks[$pid]))
        ((at == 1 || ${#fields[@]})) || _f_leaves+=("$pid")
    done
}

# Follows one pass. A command is given up once it has slept or computed for long, and sooner the next time.
_f_watch() {
    local part line='' word rest place='' naps=0 before=0 is_gone=0
    while :; do
        if IFS= read -r -t 0.15 -u "$1" part; then
            line+=$part
            word=${line%% *} rest=${line#* } line='' naps=0
            case $word in
                at) place=$rest ;;
                said) _f_keys+=$'\n'$rest ;;
                wants) for word in $rest; do _f_wanted[word]=1; done ;;
                end) return 0 ;;
            esac
        elif (($? <= 128)) || [[ $is_gone == 1 && -z $part ]]; then
            return 1
        else
            # The time can run out in the middle of a line, or just before the shell's last.
            line+=$part
            kill -0 "$2" 2>&- || is_gone=1
            _f_survey "$2"
            ((naps = _f_is_asleep && _f_ticks - before < 3 ? naps + 1 : 0, before = _f_ticks))
            # A command can end during the survey, so the shell itself is never given up sooner.
            if ((naps >= (${#_f_leaves[@]} ? ${_f_hung[$place.]-10} : 10) || _f_ticks > 300)); then
                _f_hung[$place.]=1 naps=0
                kill -KILL "${_f_leaves[@]:-$2}" 2>&-
            fi
        fi
    done
}

_f_give_up() {
    . "$_rt_root/shell/forcing/notes.sh"
    [[ -e /dev/null/L1:$1 ]]
    _f_note gap forcing "the shell ended before the script did"
}

# _f_force SCRIPT ARGUMENT…
_f_force() {
    trap - DEBUG
    set +eux
    local input='' pass=0 reader output _f_wanted=([0]=1) passes _f_keys=none
    export RUNTIME_NESTED=1
    [[ -t 0 ]] || _rt_take_input 500
    exec {output}>&1
    while passes=("${!_f_wanted[@]}") && ((${#passes[@]})); do
        pass=${passes[0]}
        exec {reader}< <(
            RUNTIME_PASS="$pass $1" exec "$_rt_real/bash" -c ". $_rt_root/shell/forcing/pass.sh" "$@" \
                97>&1 1>&"$output" < <(printf %s "$input") 98<<<"$_f_keys"
        )
        _f_watch "$reader" $! || _f_give_up "$1"
        exec {reader}<&-
        for ((; pass >= 0; pass--)); do unset "_f_wanted[pass]"; done
    done
}
