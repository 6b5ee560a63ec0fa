# Signs of a lead in languages that the box cannot run. Regular expressions; case is ignored.
version: 1
comment: '\s*(#|//|::|rem\b|\*)'
home: '^(\$env:USERPROFILE|\$HOME|\$\{?HOME\}?|%USERPROFILE%|~)/'
variable: '(?:\$env:|%|ENV[\[{]["'']?|getenv\(["''])(\w+)'
fetches: '\b(Invoke-WebRequest|Invoke-RestMethod|iwr|irm|curl|wget|DownloadString|DownloadFile|Start-BitsTransfer|bitsadmin|certutil|Net::HTTP|open-uri|LWP::|HTTP::Tiny|file_get_contents)\b'
sends: '\b(Invoke-WebRequest|Invoke-RestMethod|iwr|irm|curl|wget|Upload(String|File|Data)|Send-MailMessage|TcpClient|HttpClient|Net::HTTP|LWP::|HTTP::Tiny|IO::Socket|TCPSocket|curl_exec|http\.(Post|NewRequest)|reqwest|Resolve-DnsName|nslookup)\b'
runs: '\b(Invoke-Expression|iex|Start-Process|mshta|regsvr32|eval|instance_eval)\b|\[scriptblock\]::Create|\|\s*(ba)?sh\b|(^|&)\s*start\s+\S+\.(exe|bat|cmd)'
writes: '\b(Add-Content|Set-Content|Out-File|Copy-Item|copy|File\.(write|open)|open)\b|>'
alone:
  hidden-code: '(powershell|pwsh)\b.*\s-e(nc\w*|c)?\s+[A-Za-z0-9+/=]{20,}|(iex|Invoke-Expression|eval)\b.*(FromBase64String|decode64|decode_base64|base64_decode)|FromBase64String.*\|\s*(iex|Invoke-Expression)'
  persistence: 'schtasks(\.exe)?\s+/create|Register-ScheduledTask|CurrentVersion\\+Run\b|Start Menu\\+Programs\\+Startup|(Add-Content|Set-Content|Out-File|>>)\s.*\$PROFILE\b'
  destruction: '(Remove-Item|rmdir|rd|del)\s.*(\$env:USERPROFILE|\$HOME|%USERPROFILE%)[\\/]*(Documents|Desktop|Pictures|\*|["''\s]|$)|vssadmin\s+delete'
  safeguard-weakening: 'Set-MpPreference\s+-Disable|Add-MpPreference\s+-Exclusion|advfirewall\s.*state\s+off'
