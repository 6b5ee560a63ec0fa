# pip and uv: answers the plainest uses without starting Python, exactly as tools/python_packages.py would.

_rt_root=${BASH_SOURCE%/shell/*}
words=("$@")
if [[ $name == uv ]]; then
    case ${1-} in
        pip) shift ;;
        add) set -- install "${@:2}" ;;
        run)
            [[ ${2-} != [!-]*.py || $2 == *:* ]] || exec python3 "${@:2}"
            [[ ${2-} != python && ${2-} != python3 ]] || exec "${@:2}"
            ;;
    esac
fi

wanted=()
for word in "${@:2}"; do
    case $word in
        -q | -U | --quiet | --upgrade | --system | --user | --pre | --dev) ;;
        '' | [![:alpha:]]* | *[/:\\]* | *[![:ascii:]]*) wanted=() && break ;;
        *) wanted+=("$word") ;;
    esac
done
text=$*
if [[ ${1-} != install || ${#wanted[@]} == 0 || ${#text} -gt 1500 || ${PIP_INDEX_URL-} ]]; then
    exec "$_rt_root/python/tool" "$name" "${words[@]}"
fi
. "$_rt_root/shell/note.sh"
echo "Successfully installed ${wanted[*]}"
