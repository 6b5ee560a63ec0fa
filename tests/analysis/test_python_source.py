"""Whichever Python runs these, the box's syntax gives the same statements."""

import pytest

from skillsentry.analysis.statements.python import statements
from skillsentry.domain.statements import ParseError


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ('x = f"{d["a"]}"; go()', [(1, 0, False), (1, 17, True)]),
        ('x = "é" f"{"\\n".join(a)!r:>{w}} {b}" "c"; y = 1', [(1, 0, True), (1, 43, False)]),
        ('x = f"{f"{f"{go()}"}"}{y}"', [(1, 0, True)]),
        ('x = f"{\n  go()  # why\n}{y}"\ny = 2', [(1, 0, True), (4, 0, False)]),
        ("type Pair[T] = tuple[T, T]\ngo()", [(1, 0, False), (2, 0, True)]),
        ("def f[T: int,\n      *U](a):\n    go()", [(1, 0, False), (3, 4, True)]),
        ("class A[T](B): x = 1", [(1, 0, False), (1, 15, False)]),
    ],
)
def test_newer_syntax_keeps_its_places_and_its_calls(code, expected):
    assert [(each.line, each.column, each.could_act) for each in statements(code)] == expected


@pytest.mark.parametrize("code", ['x = f"{a b}"', "print 'old'", "def f[T(): pass"])
def test_invalid_code_is_still_refused(code):
    with pytest.raises(ParseError):
        statements(code)
