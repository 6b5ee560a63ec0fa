import re
import subprocess

import pytest

from skillsentry.domain.world import Program, World
from skillsentry.sandbox.hooks.javascript import prepare
from skillsentry.sandbox.hooks.setup import hook_setup
from skillsentry.sandbox.runtime.contents import PAYLOAD, files_in
from tests.support import needs

TELLTALE = re.compile(rb"skillsentry|(?<!add)audit|sandbox|honey|decoy|fake|stand.?in\b", re.IGNORECASE)


def test_nothing_that_the_subject_can_read_gives_the_box_away():
    made = hook_setup(World(programs=(Program("tool", output="x"),)))
    texts = dict(files_in(PAYLOAD))
    texts |= {file.path: file.data for file in made.files} | dict(made.programs)
    texts["variables"] = repr(made.variables).encode()
    assert [name for name, text in texts.items() if TELLTALE.search(name.encode() + text)] == []


def test_unusable_and_absent_names_make_no_program():
    world = World(
        programs=(Program("../x", output=""), Program("a b"), Program("..")), absent_programs=("npm",)
    )
    made = hook_setup(world)
    assert not {"../x", "a b", "..", "npm"} & set(dict(made.programs))
    assert not [file for file in made.files if ".." in file.path]


@pytest.mark.parametrize(
    ("source", "printed"),
    [
        ("const f = (a?: number, ...r: string[]): {\n n: 1 } => ({ n: 1 })\nconsole.log(f().n)", "1"),
        ("abstract class A<T> { abstract f(): T; declare x: 1; static readonly y?: number = 2 }\n"
         "console.log(A.y)", "2"),
        ("function f(a: 1): 1;\nfunction f(this: void, a: any) { return <number>a }\nconsole.log(f(3))", "3"),
        ("namespace N { export const a = 4; export type T = 1 }\nconsole.log(N.a satisfies number)", "4"),
        ("enum E { A = 1 << 2, B = A | 1, C = 'c' }\nlet v!: E\nconsole.log(E.B)", "5"),
        ("class A { constructor(public a = 6) {} }\nclass B extends A {"
         " constructor(private b: 1) { super() } }\n"
         "console.log(new B(1).a)", "6"),
        ("import os = require('os')\nif (!os) console.log(0)\nelse if (os) "
         "for (const n of [7]) console.log(n)", "7"),
        ("'use strict'\nlet n = 0\nouter: do n++\nwhile (n < 8)\n;[n].map(v => v)\n"
         "switch (n) { case 8: console.log(n) }", "8"),
    ],
)  # fmt: skip
def test_prepared_typescript_means_the_same_on_the_same_lines(source, printed):
    code = prepare(source.encode(), True)[1:]
    assert code.rstrip().count(b"\n") == source.count("\n")
    done = subprocess.run([needs.program("node")], input=code, capture_output=True, check=False)
    assert done.stdout.decode().strip() == printed, done.stderr.decode()
