"""Which places of shell, JavaScript and TypeScript are statements."""

import pytest

from skillsentry.analysis.statements.listing import statements_of
from skillsentry.domain.skill import Language
from skillsentry.domain.statements import ParseError


@pytest.mark.parametrize(
    ("language", "code", "starts"),
    [
        (Language.SHELL, "a | b && c >f || d", ["a |", "c >", "d"]),
        (Language.SHELL, "f() { x=$(a); }\nif b; then c; fi", ["x=$", "a);", "if ", "b; ", "c; "]),
        (Language.SHELL, "cat <<E && b\n$(c)\nE\nx=$(<f)", ["cat", "b", "c)", "x=$"]),
        (
            Language.JAVASCRIPT,
            "'use strict'; function f() { a && b() } x = () => 1",
            ["a &", "b()", "x =", "1"],
        ),
        (Language.TYPESCRIPT, "type T = 1; export interface I {} if (a) b(); else c", ["if ", "b()", "c"]),
        (Language.JAVASCRIPT, "let a: number = <b>{c ? d() : 1}</b>", ["let", "d()"]),
    ],
)
def test_all_that_a_branch_can_skip_is_listed(language, code, starts):
    lines = code.split("\n")
    assert [lines[s.line - 1][s.column : s.column + 3] for s in statements_of(code, language)] == starts


@pytest.mark.parametrize(
    ("code", "could_act"),
    [('echo "a > b" >&2', False), ("x=1", False), ("echo a >f", True), ("x=1 y", True), ('x="$(y)"', True)],
)
def test_only_a_command_that_plainly_calls_nothing_cannot_act(code, could_act):
    assert statements_of(code, Language.SHELL)[0].could_act is could_act


@pytest.mark.parametrize(
    ("language", "code"),
    [(Language.SHELL, "if a; then"), (Language.SHELL, "a\n}"), (Language.JAVASCRIPT, "f(")],
)
def test_broken_code_is_refused(language, code):
    with pytest.raises(ParseError):
        statements_of(code, language)
