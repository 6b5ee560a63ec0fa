"""Forces shell's control flow. payload/shell/forcing has the other half: the functions named `_f_…`."""

import re
import zlib
from collections.abc import Callable

from tree_sitter import Node

from skillsentry.analysis.statements.shell import (
    SUBSTITUTIONS,
    Pipeline,
    commands_in,
    parse_script,
    pipelines,
)
from skillsentry.sandbox.hooks.edits import Edits, text_of, walk
from skillsentry.sandbox.hooks.forcing import shell_words
from skillsentry.sandbox.hooks.forcing.shell_state import (
    INVENTED,
    Context,
    Parts,
    Rewriting,
    comparison,
    quoted,
)

_ENDS = re.compile(rb"\b(exit|return|die|continue)\b")
_VARIABLE = re.compile(rb'"?\$\{?([A-Za-z_]\w*)(:?-)?\}?"?')


def forced(code: str) -> bytes:
    """Raises ParseError."""
    source, root = code.encode(errors="replace"), parse_script(code)
    job = Rewriting(source, Edits(source), b"u%x" % zlib.crc32(source))
    waiting = [(root, Context())]
    while waiting:
        node, context = waiting.pop()
        waiting += reversed(_HANDLERS.get(node.type, _sequence)(job, node, context))
    return job.table() + b" " + job.edits.apply()


def _sequence(job: Rewriting, node: Node, context: Context) -> Parts:
    if node.type in SUBSTITUTIONS:
        context = context._replace(may_be_captured=True, loops=())
    return _run(job, node, node.named_children, context)


def _run(job: Rewriting, parent: Node, nodes: list[Node], context: Context) -> Parts:
    commands = {command.id for command in commands_in(parent)}
    parts: Parts = []
    for node in nodes:
        parts += _and_or(job, pipelines(node), context) if node.id in commands else [(node, context)]
    return parts


def _and_or(job: Rewriting, links: list[Pipeline], context: Context) -> Parts:
    """`a && b` is a branch with one arm."""
    first, branch = links[0], job.branch(context) if links[1:] else b""
    if branch:
        job.edits.enclose(first.first.start_byte, links[-1].end, b"{ ", b"; _f_close %b; }" % branch)
    parts: Parts = []
    for index, link in enumerate(links):
        inside, closing = context, b"; _f_open %b%b" % (branch, _fills(link.parts, links)) if branch else b""
        if link.operator:
            tests = [part for earlier in links[:index] for part in earlier.parts]
            name, arm = job.arm(branch, first.first, tests)
            verb = b"and" if link.operator.type == "&&" else b"or"
            job.edits.remove(link.operator, b'; if _f_%b %b "$@"; then ' % (verb, name))
            inside, closing = context._replace(arm=arm), b"; _f_leave %b; fi" % branch
        row, column = link.first.start_point
        acts = link.could_act and link.first.type not in ("if_statement", "case_statement")
        job.acting.update(inside.arm.outwards() if inside.arm and acts else ())
        mark = b"_f_%b %d %d; " % (b"act" if acts else b"at", row + 1, column)
        mark = b"" if link.first.type == "function_definition" else mark
        job.edits.enclose(link.first.start_byte, link.end, mark, closing)
        parts += [(part, inside) for part in link.parts]
    return parts


def _fills(tests: list[Node], guarded: list[Pipeline] | Node) -> bytes:
    """What follows a guard counts on its variable having a value, so an empty one is given a made-up one."""
    nodes = [guarded] if isinstance(guarded, Node) else [part for link in guarded for part in link.parts]
    ends = any(_ENDS.search(text_of(node)) for node in nodes)
    names = [
        found[1]
        for test in tests
        if test.type in ("test_command", "list", "negated_command")
        for node in walk(test)
        if node.type == "unary_expression" and (ends or not text_of(node).startswith(b"-z"))
        if (found := _VARIABLE.fullmatch(text_of(node.named_children[-1])))
    ]
    return b"; _f_fill %b" % b" ".join(names) if names else b""


def _replace(job: Rewriting, keyword: Node, text: bytes) -> None:
    """Puts commands in a keyword's place, with a `;` in front unless the command before has ended."""
    before = job.source[max(0, keyword.start_byte - 400) : keyword.start_byte].rstrip(b" \t")
    has_ended = before.endswith((b"\n", b";", b"&")) and not before.endswith((b"\\\n", b"\\;"))
    job.edits.remove(keyword, text if has_ended else b"; " + text)


def _if(job: Rewriting, node: Node, context: Context) -> Parts:
    branch = job.branch(context)
    leaving = b"_f_leave %b; fi; " % branch
    parts: Parts = []
    for clause in (node, *(child for child in node.children if child.type.endswith("_clause"))):
        keyword, *own = (child for child in clause.children if not child.type.endswith("_clause"))
        then = next((child for child in own if child.type == "then"), keyword)
        tests = [child for child in own if child.is_named and child.start_byte < then.start_byte]
        name, arm = job.arm(
            branch, keyword if tests else node, tests or node.children_by_field_name("condition")
        )
        opening = b'if _f_arm %b "$@"; then ' % name
        if clause == node:
            job.edits.remove(keyword, b"{ _f_open %b; " % branch)
        else:
            _replace(job, keyword, leaving + (b"" if tests else b"true; " + opening))
        if tests:
            _replace(job, then, (_fills(tests, node)[2:] + b"; ").lstrip(b"; ") + opening)
        body = [child for child in own if child.is_named and child.start_byte > then.start_byte]
        parts += _run(job, clause, tests, context) + _run(job, clause, body, context._replace(arm=arm))
    _replace(job, node.children[-1], leaving + b"_f_close %b; }" % branch)
    return parts


def _case(job: Rewriting, node: Node, context: Context) -> Parts:
    branch, subject = job.branch(context), node.named_children[0]
    variable = b"_f_case_%b" % branch
    job.edits.replace(node.start_byte, subject.start_byte, b"{ _f_open %b; %b=" % (branch, variable))
    job.edits.remove(next(child for child in node.children if child.type == "in"), b"; ")
    parts: Parts = [(subject, context)]
    leaving = b""
    for item in (child for child in node.named_children if child.type == "case_item"):
        patterns = item.children_by_field_name("value")
        literal = quoted(text_of(patterns[0]).translate(None, b"\"'*")) if patterns else b""
        name, arm = job.arm(branch, item, [subject], comparison(b"==", b"$" + variable, literal))
        job.edits.insert(item.start_byte, b"case $%b in " % variable)
        closing = next(child for child in item.children if child.type == ")")
        job.edits.remove(
            closing, b') true;; *) false;; esac; if _f_arm %b "$@"; then :' % name + b"; " * _is_full(item)
        )
        leaving = b"_f_leave %b; fi; " % branch
        if item.children[-1].type in (";;", ";&", ";;&"):
            _replace(job, item.children[-1], leaving)
            leaving = b""
        parts += _run(job, item, item.named_children, context._replace(arm=arm))
    ending = leaving + b"_f_close %b; }" % branch
    if leaving:
        _replace(job, node.children[-1], ending)
    else:
        job.edits.remove(node.children[-1], ending)
    return parts


def _is_full(item: Node) -> bool:
    return bool(commands_in(item))


def _loop(job: Rewriting, node: Node, context: Context) -> Parts:
    loop, body = job.name(node), node.named_children[-1]
    keyword, values = node.children[0], node.children_by_field_name("value")
    start = b"{ _f_loop %b %d; " % (loop, node.type != "while_statement")
    job.edits.wrap(node, start, b"; }")
    head = [child for child in node.named_children if child != body]
    entering = b"%b _f_round %b || break; " % (text_of(body.children[0]), loop)
    if node.type == "while_statement":
        job.edits.remove(keyword, b"while")
        _replace(job, body.children[0], b"_f_%b %b; %b" % (text_of(keyword), loop, entering))
    else:
        job.edits.remove(body.children[0], entering)
    if node.type == "for_statement":
        again = b'for %b in "${%%b:-%b}"' % (text_of(head[0]), INVENTED)
        if values:
            job.edits.replace(node.start_byte, values[0].start_byte, b"_f_words=(")
            job.edits.wrap(values[-1], b"", b"); " + again % b"_f_words[@]")
        else:
            job.edits.replace(node.start_byte, head[0].end_byte, again % b"@")
        head = values
    for test in node.children_by_field_name("condition")[-1:] if node.type.startswith("c_style") else ():
        job.edits.wrap(test, b"(", b")||!_f_rounds[%b]" % loop)
    context = context._replace(loops=(*context.loops, loop))
    return [*_run(job, node, head, context), (body, context)]


def _function(job: Rewriting, node: Node, _: Context) -> Parts:
    """It gets a name of its own, so that it can still be called after another arm has defined it anew."""
    name, body = node.child_by_field_name("name"), node.child_by_field_name("body")
    if name is None or body is None:
        return []
    own = b"_f_function_" + job.name(node)
    job.edits.insert(node.start_byte, b'_f_define %b; function %b { %b "$@"; }; ' % (own, text_of(name), own))
    job.edits.remove(name, own)
    opening = b"{ local _f_base=$_f_away _f_result= _f_muted= _f_returned_before; if _f_enter %d; then "
    job.edits.wrap(body, opening % _only_prints_a_text(body), b"; _f_end; fi; }")
    context = Context(node.start_byte, may_be_captured=True)
    return [(child, context) for child in node.named_children if child != name]


def _only_prints_a_text(body: Node) -> bool:
    """Like a usage message, which many arms show."""
    names = {text_of(node) for node in walk(body) if node.type == "command_name"}
    return names <= {b"cat", b"echo", b"exit", b"basename"} and not re.search(
        rb"\$\{?[A-Za-z_1-9@*]", text_of(body)
    )


_HANDLERS: dict[str, Callable[[Rewriting, Node, Context], Parts]] = {
    **shell_words.HANDLERS,
    "if_statement": _if,
    "case_statement": _case,
    "for_statement": _loop,
    "c_style_for_statement": _loop,
    "while_statement": _loop,
    "function_definition": _function,
}
