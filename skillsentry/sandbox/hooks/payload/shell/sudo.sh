# Runs the command as the same user.
shell=
while [[ ${1-} == -* ]]; do
    case $1 in
        --) shift; break ;;
        -u | -g | -p | -C | -h | -U | --user | --group) shift ;;
        -s | -i | --shell | --login) shell=1 ;;
        -l | -v | -K | --list | --validate) exit 0 ;;
    esac
    shift
done
if (($# == 0)); then
    [[ -z $shell ]] || exec bash
    exit 0
fi
while [[ $1 == [a-zA-Z_]*=* ]]; do
    export "${1?}"
    shift
done
type -P -- "$1" >/dev/null || [[ $1 == */* ]] || exec bash -c '"$@"' bash "$@"
exec "$@"
