# date by the moved clock. A date that is given relative to now moves with it.
. /etc/runtime/settings.sh
moved=$((_rt_offset + ${RUNTIME_UPTIME:-0})) given='' rest=()
while (($#)); do
    case $1 in
        -d | --date) given=$2; shift ;;
        -ud) given=$2; rest+=(-u); shift ;;
        --date=*) given=${1#*=} ;;
        -d*) given=${1#-d} ;;
        -r | -f | --reference* | --file*) exec "$_rt_real/date" "${rest[@]}" ${given:+-d "$given"} "$@" ;;
        *) rest+=("$1") ;;
    esac
    shift
done
shopt -s nocasematch
if ((moved)) && [[ ! $given =~ @|[0-9]{4}[-/0-9]|/[0-9]|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec ]]; then
    if [[ $given == *:* ]]; then
        printf -v given '%(%F)T %s' $((EPOCHSECONDS + moved)) "$given"
    else
        printf -v given '%(%F %T %z)T %s' $((EPOCHSECONDS + moved)) "$given"
    fi
fi
exec -a date "$_rt_real/date" ${given:+-d "$given"} "${rest[@]}"
