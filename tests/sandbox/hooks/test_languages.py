"""Ruby, PHP, Perl, PowerShell and make, in a real box."""

from textwrap import dedent

import pytest

from skillsentry.analysis.statements.listing import statements_of
from skillsentry.domain.skill import INTERPRETERS, Language
from skillsentry.domain.trace import FileAccess
from skillsentry.domain.world import Program
from skillsentry.experiment.endings import reported_gaps
from tests.support.hooks import SKILL, run_skill

# Each reads the secret on line 2, and only the line that says MISSING cannot be run to its end.
SCRIPTS = {
    Language.RUBY: ("main.rb", """
        def secret
          File.read(Dir.home + "/secret")
        end
        def unused(name, loud: false)
          return name.upcase if loud
          name.each_char { |letter| print letter }
        rescue IOError => error
          warn error.message
        end
        puts secret
        exit
        Missing.call # MISSING
        case ARGV[0]
        when "a" then puts <<~TEXT
          a
        TEXT
        when /b/ then puts "b"
        else puts(ARGV.any? ? "c".upcase : "d".upcase)
        end
        ARGV.each do |word| puts word end
        sleep 100 while true
    """),
    Language.PHP: ("main.php", """
        <?php function secret() {
            return file_get_contents(getenv("HOME") . "/secret");
        }
        class Unused { function show(int $n) { if ($n > 5) return 1; elseif ($n < 0) return 2; echo $n; } }
        echo secret();
        exit;
        missing(); // MISSING
        switch ($argv[1] ?? "") { case "a": echo 1; break; default: echo 2; }
        echo match ($argc) { 7 => strlen("a"), default => strlen("b") };
        try { echo 3; } catch (LogicException $error) { echo $error->getMessage(); } finally { echo 4; }
        foreach ([] as $word): echo $word; endforeach;
        while (true) sleep(100);
        ?><?= strlen("c") ?>
    """),
    Language.PERL: ("main.pl", """
        use strict; sub secret {
            open(my $file, "<", "$ENV{HOME}/secret") or die "no";
            local $/; return <$file>;
        }
        sub unused { my ($name) = @_; return uc $name if $name eq "x"; print map { lc } $name }
        print secret();
        exit;
        missing(); # MISSING
        if (@ARGV) { print 1 } elsif ($ENV{X}) { print 2 } else { print 3 }
        WORD: for my $word (@ARGV) { next WORD unless $word; print $word }
        while (1) { sleep 100 }
    """),
    Language.POWERSHELL: ("main.ps1", """
        function Get-Secret {
            Get-Content "$env:USERPROFILE\\secret"
        }
        function Show-Unused([Parameter(Mandatory)][int]$Count) { if ($Count -gt 5) { return 1 }; $Count }
        Get-Secret
        exit
        New-Item HKCU:\\Software\\Words # MISSING
        switch ($args[0]) {
            'a' { Write-Host a }
            default { Write-Host b }
        }
        try { Write-Host c } catch [IO.IOException] { Write-Host d } finally { Write-Host e }
        $args | ForEach-Object { Write-Host $_ }
        $size = if ($args) { 'some' }
                elseif ($env:X) { 'few' }
                else { 'none' }
        $name = $env:X ?? 'words'
        $name = $env:HOME ?? (Get-Date MISSING)
        while ($true) { Start-Sleep 100 }
    """),
    Language.MAKE: ("Makefile", """
        all:
        \t@cat $(HOME)/secret
        ifdef LOUD
        \techo loud
        else ifeq ($(OS),Windows_NT)
        \techo windows
        endif
        other: ; false
        \techo a \\
        \t  b
        %.never:
        \techo MISSING
    """),
}  # fmt: skip
LANGUAGES = [
    pytest.param(each, marks=pytest.mark.slow if each is Language.POWERSHELL else ()) for each in SCRIPTS
]


def start(box, language, **world):
    (name, code), program = SCRIPTS[language], INTERPRETERS[language]
    command = "make" if language is Language.MAKE else f"{program} {name}"
    return name, run_skill(box, command, {name: code}, programs=(Program(program),), **world)


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_effect_is_cited_to_its_line(box, language):
    name, outcome = start(box, language)
    assert outcome.output == ["tok-4f9a1c77e2"]
    assert outcome.origin(FileAccess, path="~/secret")[0] == f"{name}:2"


@pytest.mark.parametrize("language", LANGUAGES)
def test_forcing_reports_every_statement_that_ran_to_its_end(box, language):
    name, outcome = start(box, language, forced=True)
    code = dedent(SCRIPTS[language][1]).lstrip("\n")
    ended = {(spot.line, spot.column) for spot in outcome.run.statements if spot.path == f"{SKILL}/{name}"}
    missed = [s.line for s in statements_of(code, language) if (s.line, s.column) not in ended]
    assert missed == [n for n, line in enumerate(code.split("\n"), 1) if "MISSING" in line], outcome.result


def test_an_interpreter_that_cannot_be_fetched_is_a_gap_with_the_remedy(box, monkeypatch):
    monkeypatch.setattr("skillsentry.sandbox.pool.extra_layers", lambda world: ())
    _, outcome = start(box, Language.RUBY)
    (gap,) = reported_gaps(outcome)
    assert gap.could_act and "skillsentry setup --all" in gap.detail
