# Starts the interpreter $name, which is fetched only for a skill that needs it.

if [[ ! -x /usr/libexec/system/$name ]]; then
    [[ -e "/dev/null/H[\"gap\",\"$name\",\"unfetched\"]" ]]
    echo "$name: command not found" >&2
    exit 127
fi
[[ $name != pwsh ]] || . /usr/local/share/runtime/powershell/start.sh
exec "/usr/libexec/system/$name" "$@"
