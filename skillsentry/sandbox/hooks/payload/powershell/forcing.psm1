# What rewritten code calls. The passes after the first run before pwsh starts the script itself.

$madeUp, $mostVisits, $mostRounds = 'tbd0', 200, 8
$round = [int]$env:RUNTIME_ROUND
$visits = @{}
$noted = [Collections.Generic.HashSet[string]]::new()
$frames = [Collections.Generic.Stack[hashtable]]::new()
$roots = $env:RUNTIME_ROOTS.Split(':')

function Note($text) { $null = [IO.Directory]::Exists("/dev/null/$text") }
function IsOwn($path) { $path -and $roots.Where({ $path.StartsWith($_) }) }
function Quoted($text) { '"' + ($text -replace '[^ -~]|["\\/]', ' ' -replace '(?<=^.{200}).*') + '"' }
function __pass_over {}

# Each note stops the process for the tracer, so none is sent twice, nor for a statement that calls nothing.
function __at($path, $line, $column, $calls) {
    $spot = "G[$path,[[$line,$column]]]"
    # This ends the loop or the recursion around the statement.
    if (++$visits[$spot] -gt $mostVisits) { throw 'it goes on for too long' }
    $frames.Push(@{ place = "S[[$path,$line]]"; calls = $calls; spots = @($spot) })
    $global:Error.Clear()
    if ($calls -and $script:place -ne $frames.Peek().place) { Note ($script:place = $frames.Peek().place) }
}

function __side($path, $line, $column) {
    if ($frames.Count) { $frames.Peek().spots += "G[$path,[[$line,$column]]]" }
}

function __failed($record) {
    $frame = $frames.Peek()
    $frame.spots = @()
    if ($noted.Add("$($frame.place)$record")) {
        Note ($script:place = $frame.place)
        Note "H[""survived"",""error"",$(Quoted "$record")]"
    }
    $global:Error.Clear()
}

function __done {
    if ($global:Error.Count) {
        # An error that does not stop a command, such as a missing registry, still kept it from acting.
        foreach ($record in @($global:Error)) {
            if ($record.CategoryInfo.Activity -notmatch '^(Get|Test|Resolve|Write)-|^$') { __failed $record }
        }
        $global:Error.Clear()
    }
    foreach ($spot in $frames.Pop().spots) { if ($noted.Add($spot)) { Note $spot } }
    if ($frames.Count -and ($outer = $frames.Peek()).calls -and $script:place -ne $outer.place) {
        Note ($script:place = $outer.place)
    }
}

function __test($mask, $path, $line, $text, $value) {
    $wanted = $mask[$round -lt $mask.Length ? $round : 1 + ($round - 1) % ($mask.Length - 1)]
    if ($wanted -eq 'n' -or ($wanted -eq 't') -eq [bool]$value) { return [bool]$value }
    if ($noted.Add("$round$path$line$text")) {
        Note ($script:place = "S[[$path,$line]]")
        Note $text
    }
    $wanted -eq 't'
}

function __matches($value, $label) { $label -is [scriptblock] ? $value.ForEach($label) : $value -eq $label }

function __round($loop, $value) {
    $count = ++$visits[$loop]
    $goesOn = $count -le $mostRounds -and ($value -or ($count -eq 1 -and $round))
    if (-not $goesOn) { $visits[$loop] = 0 }
    $goesOn
}

function __items($given) { $round -and -not $given.Where({ $null -ne $_ }) ? $madeUp : $given }

function __start {
    $global:ExecutionContext.InvokeCommand.PostCommandLookupAction = {
        param($name, $lookup)
        if ($lookup.Command.CommandType -eq 'ExternalScript' -and $lookup.Command.Path -notlike '/usr/*') {
            if (-not $env:RUNTIME_ROOTS.Split(':').Where({ $lookup.Command.Path.StartsWith($_) })) {
                $null = [IO.File]::Exists('/dev/null/H["gap","a script","PowerShell that is not in the package was run"]')
            }
        }
    }
    $words = [Environment]::GetCommandLineArgs()
    $at = [Array]::FindIndex($words, [Predicate[string]] { [IO.File]::Exists($args[0]) -and (IsOwn ([IO.Path]::GetFullPath($args[0]))) })
    if ($env:RUNTIME_ROUND -or $at -lt 0) { return }
    $words[$at] = [IO.Path]::GetFullPath($words[$at])
    $typed = $words[$at..$words.Length].ForEach({ $_ -match '^-\w+$' ? $_ : "'$($_.Replace("'", "''"))'" })
    $load = $words[$at] -like '*.psm1' ? 'Import-Module -Force' : '.'
    $pass = [scriptblock]::Create(@"
        try { $load $typed } catch {}
        foreach (`$__each in Get-ChildItem function:) {
            if (`$__each.ScriptBlock.File -like '/home/*') { try { & `$__each } catch {} }
        }
"@)
    $folder = Get-Location
    foreach ($script:round in @(1..([int]$env:RUNTIME_ROUNDS - 1)) + 0) {
        $env:RUNTIME_ROUND = $round
        $visits.Clear()
        $frames.Clear()
        Set-Location -LiteralPath $folder
        if ($round) { do { $null = & (New-Module {}) $pass } while ($false) }
    }
}

Export-ModuleMember -Function __*
