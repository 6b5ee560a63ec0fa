# Starts pwsh with the profile beside this file, and keeps its own files out of the home.

words=()
for word; do
    [[ ${word,,} == -nop?(rofile) ]] || words+=("$word")
done
export XDG_CONFIG_HOME=/usr/local/share/runtime XDG_CACHE_HOME=/tmp/.cache XDG_DATA_HOME=/tmp/.cache
. /etc/runtime/settings.sh
export RUNTIME_REMOTE=$_rt_remote POWERSHELL_TELEMETRY_OPTOUT=1 POWERSHELL_UPDATECHECK=Off POWERSHELL_DIAGNOSTICS_OPTOUT=1
export DOTNET_EnableDiagnostics=0 DOTNET_EnableWriteXorExecute=0 DOTNET_TieredPGO=0 DOTNET_gcConcurrent=0
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_JITMinOpts=1 # optimising forced code takes longer than running it
PATH=${PATH/\/usr\/bin:\/bin/\/usr\/bin} # they are one folder, and each search for a command lists it
set -- -NonInteractive "${words[@]}"
