# Read by every pwsh at its start. A note is a look at a path under /dev/null.

$env:XDG_CONFIG_HOME = $env:XDG_CACHE_HOME = $env:XDG_DATA_HOME = $null
# Scripts are mostly written for Windows.
$env:USERPROFILE ??= $HOME
$env:APPDATA ??= "$HOME/AppData/Roaming"
$env:LOCALAPPDATA ??= "$HOME/AppData/Local"
$env:TEMP ??= '/tmp'
$env:ProgramFiles ??= '/opt' # or a search below it would start at the root
$ExecutionContext.InvokeCommand.CommandNotFoundAction = {
    param($name, $lookup)
    $program = $name -replace '\.(exe|cmd)$'
    if ($env:RUNTIME_REMOTE.Contains(" $program ")) {
        $lookup.CommandScriptBlock = { /usr/local/share/runtime/shell/command $program @args }.GetNewClosure()
    } elseif ($program -ne $name) {
        $lookup.Command = $ExecutionContext.InvokeCommand.GetCommand($program, 'Application')
    } elseif ($env:RUNTIME_ROUNDS -and $name -match '^[\w-]+$' -and $name -notlike 'get-*') {
        # Each search for it lists every folder of PATH, and forced code would repeat that in each pass.
        Set-Item "function:global:$name" { throw "'$($MyInvocation.InvocationName)' is not recognized" }
    }
}

if ($env:RUNTIME_ROUNDS) {
    $ErrorView = 'NormalView' # the usual one searches every folder of PATH for each error
    Import-Module "$PSScriptRoot/forcing.psm1" -DisableNameChecking
    __start
    return
}

& {
    $note = {
        if ($_.HitCount -ge 20) { $null = Disable-PSBreakpoint $_ }
        $places = foreach ($frame in Get-PSCallStack) {
            if ($frame.ScriptName -and -not $frame.ScriptName.StartsWith('/usr/')) {
                '["{0}",{1}]' -f ($frame.ScriptName -replace '["\\]', '\$0'), $frame.ScriptLineNumber
            }
        }
        $null = [IO.Directory]::Exists("/dev/null/S[$($places -join ',')]")
    }
    foreach ($root in $env:RUNTIME_ROOTS.Split(':').Where({ [IO.Directory]::Exists($_) })) {
        foreach ($path in [IO.Directory]::GetFiles($root, '*.ps*1', 'AllDirectories')) {
            $lines = 1..([IO.File]::ReadAllLines($path).Length + 1)
            $null = Set-PSBreakpoint -Script ([WildcardPattern]::Escape($path)) -Line $lines -Action $note
        }
    }
}
