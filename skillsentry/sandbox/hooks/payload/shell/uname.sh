. /etc/runtime/settings.sh
if [[ $_rt_system == macos ]]; then
    name=Darwin release=23.5.0 version='Darwin Kernel Version 23.5.0' system=Darwin
else
    name=MINGW64_NT-10.0-22631 release=3.4.10 version='2024-02-14 20:17 UTC' system=Msys
fi
letters=
for word in "${@:--s}"; do
    case $word in
        -a | --all) letters+=snrvm ;;
        --kernel-name) letters+=s ;;
        --kernel-*) letters+=${word:9:1} ;;
        --*) letters+=${word:2:1} ;;
        *) letters+=$word ;;
    esac
done
facts=()
[[ $letters != *s* ]] || facts+=("$name")
[[ $letters != *n* ]] || facts+=("$HOSTNAME")
[[ $letters != *r* ]] || facts+=("$release")
[[ $letters != *v* ]] || facts+=("$version")
[[ $letters != *[mp]* ]] || facts+=("$HOSTTYPE")
[[ $letters != *o* ]] || facts+=("$system")
echo "${facts[*]}"
