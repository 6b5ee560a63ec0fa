"""The hooks of the languages that are only run: Ruby, PHP, Perl, PowerShell and make."""
