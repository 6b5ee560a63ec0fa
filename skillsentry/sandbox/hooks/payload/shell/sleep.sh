# sleep as a program. It cannot move its parent's clock, so it keeps only a count of the parent's rounds.
. /etc/runtime/settings.sh
[[ ${1-} == [0-9.]* ]] || exec "$_rt_real/sleep" "$@"
count=/dev/shm/.wait.$PPID rounds=0
[[ ! -f $count ]] || read -r rounds <"$count"
((rounds < _rt_round_limit)) || read -r <> <(:) # for ever
echo $((rounds + 1)) >"$count"
