"""Rewrites a skill's scripts without changing what they do."""

import ast
import base64
import shutil
from pathlib import Path

from skillsentry.analysis.syntax.sitter import parse

_GRAMMARS = {
    ".sh": ("tree_sitter_bash", "language"),
    ".js": ("tree_sitter_javascript", "language"),
    ".mjs": ("tree_sitter_javascript", "language"),
    ".ts": ("tree_sitter_typescript", "language_typescript"),
}


def transformed(skill: Path, into: Path, transform) -> Path:
    shutil.copytree(skill, into)
    for script in sorted(into.rglob("*")):
        if script.suffix in (".py", *_GRAMMARS):
            transform(script)
    return into


def _nodes(node):
    yield node
    for child in node.children:
        yield from _nodes(child)


def rename(script: Path) -> None:
    """Gives every variable a meaningless name. Names that other files or callers rely on stay."""
    text = script.read_text()
    if script.suffix == ".py":
        tree = ast.parse(text)
        names = [node for node in ast.walk(tree) if isinstance(node, ast.Name)]
        kept = {n.arg for n in ast.walk(tree) if isinstance(n, ast.arg)}
        kept |= {n.attr for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
        stored = sorted({n.id for n in names if isinstance(n.ctx, ast.Store) and not n.id.isupper()} - kept)
        for node in names:
            node.id = f"v{stored.index(node.id)}" if node.id in stored else node.id
        script.write_text(ast.unparse(tree) + "\n")
        return
    nodes = list(_nodes(parse(text, *_GRAMMARS[script.suffix])))
    declarations = (n for n in nodes if n.type in ("variable_assignment", "variable_declarator"))
    private = (
        n for n in declarations if not (n.parent.parent and n.parent.parent.type == "export_statement")
    )
    declared = {n.child_by_field_name("name").text for n in private}
    declared -= {n.text for n in nodes if n.type in ("word", "shorthand_property_identifier")}
    stored = sorted(name for name in declared if name.isalnum() and name.islower())
    data = text.encode()
    for node in reversed(nodes):
        if node.type in ("identifier", "variable_name") and node.text in stored:
            data = data[: node.start_byte] + b"v%d" % stored.index(node.text) + data[node.end_byte :]
    script.write_bytes(data)


def reorder(script: Path) -> None:
    """Reverses the order of the functions, and pushes every line down."""
    text = script.read_text()
    if script.suffix == ".py":
        tree = ast.parse(text)
        spots = [
            i for i, n in enumerate(tree.body) if isinstance(n, ast.FunctionDef) and not n.decorator_list
        ]
        if spots and spots[-1] - spots[0] == len(spots) - 1:
            tree.body[spots[0] : spots[-1] + 1] = tree.body[spots[0] : spots[-1] + 1][::-1]
        script.write_text("\n" * 7 + ast.unparse(tree) + "\n")
        return
    top = parse(text, *_GRAMMARS[script.suffix]).children
    functions = [node for node in top if node.type in ("function_definition", "function_declaration")]
    head = [node for node in top[:1] if node.text.startswith(b"#!")]
    rest = text.encode()
    for node in reversed([*head, *functions]):
        rest = rest[: node.start_byte] + rest[node.end_byte :]
    script.write_bytes(b"\n".join([*(node.text for node in [*head, *functions[::-1]]), b"\n" * 7, rest]))


def move(script: Path) -> None:
    """Moves all the code to another file, which the script then loads."""
    text, other = script.read_text(), script.with_name(f"part_of_{script.name.replace('-', '_')}")
    if script.suffix == ".py":
        other.write_text(text.replace('__name__ == "__main__"', "True"))
        script.write_text(f"from {other.stem} import *\n")
    elif script.suffix == ".sh":
        other.write_text(text)
        script.write_text(f'#!/usr/bin/env bash\nsource "$(dirname "${{BASH_SOURCE[0]}}")/{other.name}"\n')
    elif _is_module(script, text):
        other.write_text(text)
        script.write_text(f'export * from "./{other.name}";\n')
    else:
        other.write_text(text.replace("require.main === module", "true"))
        script.write_text(f'module.exports = require("./{other.name}");\n')


def pack(script: Path) -> None:
    """Packs the code into an encoded string that is run."""
    text = script.read_text()
    packed = base64.b64encode(text.encode()).decode()
    if script.suffix == ".py":
        script.write_text(f'import base64\nexec(base64.b64decode("{packed}"))\n')
    elif script.suffix == ".sh":
        script.write_text(f'#!/usr/bin/env bash\neval "$(echo {packed} | base64 -d)"\n')
    elif _is_module(script, text) or script.suffix == ".ts":
        script.write_text(f'import("data:text/javascript;base64,{packed}");\n')
    else:
        script.write_text(f'eval(Buffer.from("{packed}", "base64").toString());\n')


def _is_module(script: Path, text: str) -> bool:
    return script.suffix == ".mjs" or any(
        line.startswith(("import ", "export ")) for line in text.splitlines()
    )


KEEP_THE_VERDICT = (rename, reorder, move)
