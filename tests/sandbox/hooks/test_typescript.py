import pytest

from skillsentry.domain.statements import ParseError
from skillsentry.sandbox.hooks.typescript import to_javascript

SOURCE = """interface Shape {
  size: number
}
const text: string = `a\\n${one()}
b`
function f<T>(x: T) {
  return (
    two(x)
  )
}
enum Kind { Flat, Round }
const é = three("é", /`/)
  .four()
"""


def test_each_call_stays_on_its_line_and_means_the_same():
    lines = to_javascript(SOURCE.encode()).decode().split("\n")
    found = {
        name: n for n, line in enumerate(lines, 1) for name in ("one", "two", "three", "four") if name in line
    }
    assert (found["one"], found["three"], found["four"]) == (4, 12, 13)
    assert "return two(" in lines[6]  # a line end there would return nothing


def test_a_pattern_with_wide_characters_moves_no_line():
    lines = to_javascript("const stop = /[。！😀]/\none()\n\ntwo()\n".encode()).decode().split("\n")
    assert [n for n, line in enumerate(lines, 1) if "one(" in line or "two(" in line] == [2, 4]


def test_invalid_code_is_refused():
    with pytest.raises(ParseError):
        to_javascript(b"const = ;")
