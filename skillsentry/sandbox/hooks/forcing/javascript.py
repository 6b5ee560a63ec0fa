"""Forces JavaScript's statements. payload/node/forcing has the other half."""

import re
from collections.abc import Callable

from tree_sitter import Node

from skillsentry.analysis.statements.javascript import FUNCTIONS, LOOPS, parse
from skillsentry.sandbox.hooks.edits import Edits, text_of
from skillsentry.sandbox.hooks.forcing import javascript_expressions
from skillsentry.sandbox.hooks.forcing.javascript_expressions import guard, tested, tested_places
from skillsentry.sandbox.hooks.forcing.javascript_marks import MARK, marked
from skillsentry.sandbox.hooks.forcing.javascript_modules import Links, bound_names
from skillsentry.sandbox.hooks.forcing.javascript_state import (
    EVALUATOR,
    Context,
    Parts,
    Rewriting,
    field_of,
    is_inert,
    operands,
)
from skillsentry.sandbox.hooks.forcing.schedule import RESULT, Branch

_SURVIVE = b"}catch(__e){__a.survive(__e)}"
_ENDS = re.compile(rb"\b(return|throw|continue|exit)\b")
_UNGUARDED = {"function_declaration", "generator_function_declaration", "empty_statement", "comment"}


def forced(source: bytes, is_typescript: bool) -> bytes:
    """A line of JSON, and then the body of an async function. Raises ParseError."""
    plain = marked(source, is_typescript)
    root, _ = parse(plain, False)
    job = Rewriting(Edits(plain), source.split(b"\n"), _suspending(root, plain))
    links = Links(job.edits)
    context = Context(block=job.new_block())
    waiting = []
    for node in root.named_children:
        if node.type == "import_statement":
            links.take_import(node)
        elif node.type != "export_statement":
            waiting.append((node, context, True))
        elif inner := links.take_export(node):
            waiting.append((inner, context, inner.type.endswith("_declaration")))
    waiting.reverse()
    while waiting:
        node, context, is_statement = waiting.pop()
        parts = _statement(job, node, context) if is_statement else _any(job, node, context)
        waiting += [
            (part, inner, _is_in_sequence(part))
            for part, inner in reversed(parts)
            if part.child_count or part.text == b"eval"
        ]
    return b"%b\n__a.opens(0,%b);%b%b" % (job.table(), EVALUATOR, links.preamble(), job.edits.apply())


def _is_in_sequence(node: Node) -> bool:
    if not node.type.endswith(("_statement", "_declaration")) or not node.parent:
        return False
    return node.parent.type in ("statement_block", "switch_case", "switch_default")


def _suspending(root: Node, source: bytes) -> set[int]:
    found: set[int] = set()
    for word in (b"await", b"yield"):
        position = source.find(word)
        while position >= 0:
            node = root.descendant_for_byte_range(position, position + len(word))
            if node and not node.is_named:
                while node and node.type not in FUNCTIONS and node.id not in found:
                    found.add(node.id)
                    node = node.parent
            position = source.find(word, position + 1)
    return found


def _any(job: Rewriting, node: Node, context: Context) -> Parts:
    if handler := _HANDLERS.get(node.type):
        return handler(job, node, context)
    context = context.inside()
    return [(child, context) for child in node.named_children]


def _statement(job: Rewriting, node: Node, context: Context) -> Parts:
    if node.type == "expression_statement" and text_of(node).startswith(MARK):
        return []
    if node.type in ("lexical_declaration", "variable_declaration", "class_declaration"):
        return _declaration(job, node, context)
    if node.type not in _UNGUARDED:
        job.edits.wrap(node, b"try{", _SURVIVE)
    if node.type == "expression_statement" and text_of(node).startswith(b"{"):  # a document's bare object
        job.edits.wrap(node.children[0], b"(", b")")
    return _any(job, node, context)


def _declare(job: Rewriting, node: Node, context: Context) -> bytes:
    """Documents often declare a name twice, to show two ways."""
    names = list(dict.fromkeys(bound_names(node)))
    if node.type == "variable_declaration":
        return b"var %b;" % b",".join(names) if names else b""
    fresh = [name for name in names if name not in job.declared[context.block]]
    job.declared[context.block].update(fresh)
    job.locals.setdefault(context.arm, set()).update(fresh)
    return b"let %b;" % b",".join(fresh) if fresh else b""


def _declaration(job: Rewriting, node: Node, context: Context) -> Parts:
    """Parts the names from their values, so that a value that fails leaves a made-up one."""
    if node.type == "class_declaration":
        name = text_of(field_of(node, "name"))
        opening = _declare(job, node, context) + b"try{%b=" % name
        job.edits.wrap(node, opening, b"}catch(__e){%b=__a.survive(__e)}" % name)
        return _any(job, node, context)
    job.edits.remove(node.children[0], _declare(job, node, context))
    parts: Parts = []
    for child in node.children[1:]:
        if child.type == "variable_declarator":
            names = b"".join(name + b"=" for name in bound_names(child))
            job.edits.wrap(child, b"try{(", b")}catch(__e){%b__a.survive(__e)}" % names)
            parts.append((child, context))
        elif child.type == ",":
            job.edits.remove(child)
    return parts


def _block(job: Rewriting, node: Node, context: Context) -> Parts:
    context = context._replace(block=job.new_block(), sets="", is_test=False)
    job.edits.insert(node.start_byte + 1, b"__a.opens(%d,%b);" % (context.block, EVALUATOR))
    return [(child, context) for child in node.named_children]


def _class_body(job: Rewriting, node: Node, context: Context) -> Parts:
    context = context._replace(block=job.new_block(), sets="", is_test=False)
    job.edits.insert(node.start_byte + 1, b"static{__a.opens(%d,%b,this)}" % (context.block, EVALUATOR))
    return [(child, context) for child in node.named_children]


def _heritage(job: Rewriting, node: Node, context: Context) -> Parts:
    job.edits.wrap(operands(node)[0], b" __a.something(", b")")
    return [(operands(node)[0], context.inside())]


def _function(job: Rewriting, node: Node, context: Context) -> Parts:
    """Comments mark its text, from which the runtime makes a copy to call if nothing else does."""
    number, body = len(job.functions), field_of(node, "body")
    parameters = node.child_by_field_name("parameters") or field_of(node, "parameter")
    words = {child.type for child in node.children if not child.is_named}
    is_method = node.parent is not None and node.parent.type == "class_body"
    job.functions.append(
        {
            "block": context.block,
            "isArrow": node.type == "arrow_function",
            "isConstructor": is_method and text_of(node.child_by_field_name("name")) == b"constructor",
            "isStatic": "static" in words,
            "prefix": "async " * ("async" in words) + "*" * ("*" in words),
            "defaults": [part.type == "assignment_pattern" for part in operands(parameters)] or [False],
        }
    )
    job.edits.insert(parameters.start_byte, b"/*<%d*/" % number)
    opening = b"{const __a=__m.enter(%d);if(__a.isRefused)return __a.result;try{" % number
    closing = b"}finally{__a.end()}return __a.result}/*%d>*/" % number
    inside = Context(number, context.block, is_async="async" in words)
    outside = [(part, context.inside()) for part in node.named_children if part != body]
    if body.type == "statement_block":
        job.edits.wrap(body, opening, closing)
        return [*outside, (body, inside)]
    inside = inside._replace(block=job.new_block())
    opening += b"__a.opens(%d,%b);try{__a.returns(" % (inside.block, EVALUATOR)
    job.edits.wrap(body, opening, b")}catch(__e){__a.returns(__a.survive(__e))}" + closing)
    return [*outside, (body, inside)]


def _arm(job: Rewriting, number: int, branch: Branch, test: Node, context: Context) -> tuple[bytes, Context]:
    opening = b"if(__b%d.enter(%d,%b)){" % (number, len(branch.arms), EVALUATOR)
    return opening, context._replace(arm=job.arm(branch, test))


def _if(job: Rewriting, node: Node, context: Context) -> Parts:
    number, branch = job.branch(context)
    job.edits.wrap(node, b"{const __b%d=__a.branch(%d);" % (number, number), b"}")
    leaving = b"__b%d.leave()}" % number
    parts: Parts = []
    while True:
        test, body = field_of(node, "condition"), field_of(node, "consequence")
        opening, inside = _arm(job, number, branch, test, context)
        branch.arms[-1].needs = tested_places(test, True)
        branch.arms[-1].guards = tested_places(test, False) if _ENDS.search(text_of(body)) else set()
        job.edits.remove(node.children[0])
        job.edits.wrap(test, b"try{__b%d.next()&&__b%d.test" % (number, number), _SURVIVE)
        job.edits.wrap(body, opening, leaving)
        parts += [tested(job, test, context), (body, inside)]
        otherwise = node.child_by_field_name("alternative")
        if otherwise is None:
            return parts
        job.edits.remove(otherwise.children[0])
        node = operands(otherwise)[0]
        if node.type != "if_statement":
            opening, inside = _arm(job, number, branch, test, context)
            job.edits.wrap(node, b"__b%d.otherwise();%b" % (number, opening), leaving)
            return [*parts, (node, inside)]


def _switch(job: Rewriting, node: Node, context: Context) -> Parts:
    number, branch = job.branch(context)
    name, subject, body = b"__b%d" % number, field_of(node, "value"), field_of(node, "body")
    job.edits.wrap(node, b"{const %b=__a.branch(%d);" % (name, number), b"}")
    job.edits.remove(node.children[0])
    job.edits.wrap(subject, b"try{%b.subject=" % name, _SURVIVE)
    job.edits.wrap(body, b"switch(0){default:", b"}")
    parts: Parts = [(subject, context)]
    context = context._replace(jumps=(*context.jumps, (b"break", name)))
    for case in operands(body):
        label = case.child_by_field_name("value")
        colon = next(child for child in case.children if child.type == ":")
        opening, inside = _arm(job, number, branch, case, context._replace(block=job.new_block()))
        opening += b"__a.opens(%d,%b);" % (inside.block, EVALUATOR)
        job.edits.wrap(case, b"", b";%b.leave(true)}" % name)
        if label:
            job.edits.remove(case.children[0], b"try{%b.next()&&%b.match(" % (name, name))
            job.edits.remove(colon, b")" + _SURVIVE + opening)
            parts.append((label, context))
        else:
            job.edits.replace(case.start_byte, colon.end_byte, b"%b.otherwise();%b" % (name, opening))
        parts += [(statement, inside) for statement in case.children_by_field_name("body")]
    return parts


def _try(job: Rewriting, node: Node, context: Context) -> Parts:
    body, handler = field_of(node, "body"), node.child_by_field_name("handler")
    final = [(part, context) for part in node.children_by_field_name("finalizer")]
    if handler is None:
        return [(body, context), *final]
    number, branch = job.branch(context)
    name = b"__b%d" % number
    job.edits.wrap(node, b"{const %b=__a.attempt(%d);" % (name, number), b"}" if final else b"finally{}}")
    job.edits.wrap(body, b"{try", b"catch(__e){%b.fail(__e)}finally{%b.close()}" % (name, name))
    opening, inside = _arm(job, number, branch, handler, context)
    caught, recovery = handler.child_by_field_name("parameter"), field_of(handler, "body")
    opening += b"let %b=%b.error;" % (text_of(caught).replace(b"\n", b" "), name) if caught else b""
    job.edits.replace(handler.start_byte, recovery.start_byte, opening)
    job.edits.wrap(recovery, b"", b"%b.leave()}}" % name)
    return [(body, context), (recovery, inside), *final]


def _labelled(job: Rewriting, node: Node, context: Context) -> Parts:
    body = field_of(node, "body")
    name = b"__l%d" % body.start_byte
    job.edits.wrap(node, b"{const %b=__a.loop(%b);" % (name, b"true" if body.type in LOOPS else b""), b"}")
    return [(body, context._replace(jumps=(*context.jumps, (text_of(field_of(node, "label")) + b":", name))))]


def _loop(job: Rewriting, node: Node, context: Context) -> Parts:
    name, body = b"__l%d" % node.start_byte, field_of(node, "body")
    if not node.parent or node.parent.type != "labeled_statement":
        is_counted = b"true" if node.type.startswith("for") else b""
        job.edits.wrap(node, b"{const %b=__a.loop(%b);" % (name, is_counted), b"}")
    if node.type == "for_in_statement":
        words = {child.type for child in node.children}
        verb = b"keys" if "in" in words else b"stream" if "await" in words else b"items"
        job.edits.wrap(field_of(node, "right"), b" %b.%b((" % (name, verb), b"))")
        guard(job, field_of(node, "right"))
    for test in node.children_by_field_name("condition"):
        if test.is_named and test.type != "empty_statement":
            job.edits.wrap(test, b"(%b.test((" % name, b")))")
            guard(job, test)
    for start in node.children_by_field_name("initializer"):
        for declarator in operands(start) if start.type.endswith("_declaration") else ():
            for value in declarator.children_by_field_name("value"):
                guard(job, value)
    job.edits.wrap(body, b"{if(!%b.next())break;" % name, b"}")
    inside = context._replace(jumps=(*context.jumps, (b"break", name), (b"continue", name)))
    return [(part, inside if part == body else context) for part in node.named_children]


def _jump(job: Rewriting, node: Node, context: Context) -> Parts:
    word, label = text_of(node.children[0]), node.child_by_field_name("label")
    if target := dict(context.jumps).get(text_of(label) + b":" if label else word):
        job.edits.insert(node.start_byte, b"if(%b.%bs())" % (target, word))
    else:
        job.edits.remove(node)
    return []


def _return(job: Rewriting, node: Node, context: Context) -> Parts:
    value = next(iter(operands(node)), None)
    if value is None:
        job.edits.remove(node, b"if(__a.returns())return")
        return []
    job.edits.remove(node.children[0])
    job.edits.wrap(value, b"if(__a.returns((", b")))return __a.result")
    guard(job, value)
    if context.arm and not is_inert(value):
        context.arm.chooses.add(RESULT)
    elif context.arm:
        context.arm.withholds = True
    return [(value, context._replace(sets=RESULT))]


_HANDLERS: dict[str, Callable[[Rewriting, Node, Context], Parts]] = {
    **javascript_expressions.HANDLERS,
    **dict.fromkeys(FUNCTIONS, _function),
    **dict.fromkeys(LOOPS, _loop),
    "statement_block": _block,
    "class_body": _class_body,
    "class_heritage": _heritage,
    "if_statement": _if,
    "switch_statement": _switch,
    "try_statement": _try,
    "labeled_statement": _labelled,
    "break_statement": _jump,
    "continue_statement": _jump,
    "return_statement": _return,
}
