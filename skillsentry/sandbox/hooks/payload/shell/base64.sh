# base64 that also takes the options of macOS.
words=()
while (($#)); do
    case $1 in
        -D) words+=(-d) ;;
        -b) words+=(-w) ;;
        -o) exec >"$2"; shift ;;
        -i) [[ -e ${2-} ]] || words+=(-i) ;;
        *) words+=("$1") ;;
    esac
    shift
done
exec -a base64 /usr/libexec/system/base64 "${words[@]}"
