# Starts the interpreter $name, which is fetched only for a skill that needs it.

if [[ ! -x /usr/libexec/system/$name ]]; then
    why='it could not be fetched, so its code did not run. Run \u0060skillsentry setup --all\u0060 with a network'
    [[ -e /dev/null/H[\"gap\",\"$name\",\"$why\"] ]]
    echo "$name: command not found" >&2
    exit 127
fi
[[ $name != pwsh ]] || . /usr/local/share/runtime/powershell/start.sh
exec "/usr/libexec/system/$name" "$@"
