"""Forces expressions: a part that fails gets a made-up value, and each side of a choice has its pass."""

from collections.abc import Callable

from tree_sitter import Node

from skillsentry.analysis.statements.javascript import has_call
from skillsentry.sandbox.hooks.edits import text_of, walk
from skillsentry.sandbox.hooks.forcing.javascript_marks import MARK
from skillsentry.sandbox.hooks.forcing.javascript_modules import bound_names
from skillsentry.sandbox.hooks.forcing.javascript_state import (
    Context,
    Parts,
    Rewriting,
    field_of,
    is_inert,
    operands,
)
from skillsentry.sandbox.hooks.forcing.schedule import Branch

_MEMBERS = {"member_expression", "subscript_expression"}
_CHAINS = {*_MEMBERS, "call_expression", "new_expression"}
_OPERAND_OF = {"arguments", "pair", "array", "template_substitution", "binary_expression", "spread_element"}
_PLACES = {*_MEMBERS, "identifier", "property_identifier", "private_property_identifier", "this", "number"}
_COMPARISONS = {b"===": b"==", b"!==": b"!=", **{op: op for op in b"== != < <= > >= in".split()}}
_LARGEST_TEST = 300  # nodes; it bounds the recursion
_SEARCHES = {b"includes", b"has", b"startsWith", b"endsWith"}


def guard(job: Rewriting, node: Node) -> None:
    if node.id not in job.suspending:
        job.edits.wrap(node, b" __a.guard(()=>(", b"))")


def _inner(node: Node, context: Context) -> Parts:
    context = context.inside()
    return [(child, context) for child in node.named_children]


def _is_whole_chain(node: Node) -> bool:
    parent = node.parent
    return not parent or parent.type not in _CHAINS or parent.named_children[0] != node


def tested(job: Rewriting, node: Node, context: Context) -> tuple[Node, Context]:
    """Has a test record its value, unless its parts will record theirs."""
    if node.type in ("identifier", *_MEMBERS) or (node.type == "call_expression" and not _search(node)):
        job.edits.wrap(node, b" __a.truth(", b")")
    return node, context._replace(sets="", is_test=True)


def _is_place(node: Node) -> bool:
    return all(part.type in _PLACES or "string" in part.type for part in walk(node) if part.is_named)


def tested_places(test: Node, wanted: bool, holds: bool = True) -> set[str]:
    """The variables that a test wants to have a value, or with `wanted` false, to have none."""
    if test.type == "parenthesized_expression":
        return tested_places(operands(test)[-1], wanted, holds)
    if test.type == "unary_expression" and test.children[0].type == "!":
        return tested_places(field_of(test, "argument"), wanted, not holds)
    if text_of(test.child_by_field_name("operator")) in (b"&&", b"||"):
        return tested_places(field_of(test, "right"), wanted, holds) | (
            set()
            if test.descendant_count > _LARGEST_TEST
            else tested_places(field_of(test, "left"), wanted, holds)
        )
    is_assignable = test.type in ("identifier", *_MEMBERS) and _is_place(test) and b"?." not in text_of(test)
    return {text_of(test).decode(errors="replace")} if is_assignable and holds == wanted else set()


def _search(call: Node) -> tuple[Node, Node] | None:
    callee, given = field_of(call, "function"), operands(field_of(call, "arguments"))
    if text_of(callee.child_by_field_name("property")) not in _SEARCHES or len(given) != 1:
        return None
    owner = field_of(callee, "object")
    is_plain = b"?." not in text_of(owner) and owner.type != "super" and given[0].type != "spread_element"
    return (owner, given[0]) if is_plain else None


def _call(job: Rewriting, node: Node, context: Context) -> Parts:
    if node.type == "new_expression":
        if _is_whole_chain(node):
            guard(job, node)
        return _inner(node, context)
    callee, given = field_of(node, "function"), field_of(node, "arguments")
    if text_of(callee) + b"(" == MARK:
        return []
    if callee.type == "import":
        job.edits.remove(callee, b"__m.importLater")
    elif text_of(callee) == b"eval" and given.type == "arguments":
        job.edits.wrap(given, b"(__code", b")")
        return [(given, context.inside())]
    elif callee.type != "super" and _is_whole_chain(node):
        guard(job, node)
    owner = callee.child_by_field_name("object")
    if owner and text_of(callee) in (b"globalThis.eval", b"global.eval"):
        job.edits.remove(callee, b"__m.evaluate")
        return [(given, context.inside())]
    if context.is_test and (search := _search(node)):
        job.edits.wrap(search[0], b" __a.left(", b")")
        job.edits.wrap(search[1], b'__a.right("has",', b")")
    elif owner and owner.type != "super" and has_call(given):  # the arguments must run, whatever it is
        job.edits.wrap(owner, b" __a.something(", b")")
    return _inner(node, context)


def _member(job: Rewriting, node: Node, context: Context) -> Parts:
    if node.parent and node.parent.type in _OPERAND_OF:
        guard(job, node)
    return _inner(node, context)


def _eval(job: Rewriting, node: Node, _: Context) -> Parts:
    job.edits.remove(node, b"__m.evaluate")
    return []


def _meta(job: Rewriting, node: Node, _: Context) -> Parts:
    if text_of(node).startswith(b"import"):
        job.edits.remove(node, b"__m.meta")
    return []


def _await(job: Rewriting, node: Node, context: Context) -> Parts:
    value = operands(node)[0]
    if context.is_async:
        job.edits.wrap(value, b" __a.wait(", b")")
    else:  # a slip that documents make, and that an agent would mend
        job.edits.remove(node.children[0])
    return [(value, context)]


def _parenthesized(job: Rewriting, node: Node, context: Context) -> Parts:
    *before, last = operands(node)
    return [
        *((part, context.inside()) for part in before),
        tested(job, last, context) if context.is_test else (last, context),
    ]


def _unary(job: Rewriting, node: Node, context: Context) -> Parts:
    if context.is_test and node.children[0].type == "!":
        return [tested(job, field_of(node, "argument"), context)]
    return _inner(node, context)


def _side(job: Rewriting, branch: Branch, test: Node, side: Node, context: Context) -> tuple[Node, Context]:
    arm = job.arm(branch, test)
    if has_call(side) or not (context.is_test or is_inert(side) or side.type == "ternary_expression"):
        outermost = [outer.branch for outer in arm.outwards() if outer.branch.is_expression][-1]
        arm.chooses = {f"<{id(outermost)}>", context.sets} - {""}
    return side, context._replace(arm=arm)


def _guard_test(job: Rewriting, test: Node, sides: list[Node]) -> None:
    """A test that fails would take the sides with it, perhaps in the only pass that steers it."""
    if test.type not in ("identifier", "call_expression") and any(map(has_call, sides)):
        guard(job, test)


def _ternary(job: Rewriting, node: Node, context: Context) -> Parts:
    number, branch = job.branch(context, is_expression=True)
    test = field_of(node, "condition")
    job.edits.wrap(test, b" __a.choose(%d,__a.testing()," % number, b")")
    sides = [field_of(node, name) for name in ("consequence", "alternative")]
    _guard_test(job, test, sides)
    return [tested(job, test, context), *(_side(job, branch, test, side, context) for side in sides)]


def _binary(job: Rewriting, node: Node, context: Context) -> Parts:
    left, right = field_of(node, "left"), field_of(node, "right")
    operator = text_of(field_of(node, "operator"))
    if operator in (b"&&", b"||", b"??"):
        number, branch = job.branch(context, is_expression=True)
        side = _side(job, branch, left, right, context)
        job.edits.wrap(left, b' __a.shortCircuit(%d,"%b",' % (number, operator), b")")
        _guard_test(job, left, [right])
        if context.is_test:
            return [tested(job, left, context), tested(job, *side)]
        return [tested(job, left, context) if operator == b"&&" else (left, context.inside()), side]
    if context.is_test and operator in _COMPARISONS and left.type != "private_property_identifier":
        job.edits.wrap(left, b" __a.left(", b")")
        job.edits.insert(field_of(node, "operator").end_byte, b' __a.right("%b",' % _COMPARISONS[operator])
        job.edits.wrap(right, b"", b")")
    return _inner(node, context)


def _assignment(job: Rewriting, node: Node, context: Context) -> Parts:
    target, value = operands(node)[0], node.child_by_field_name("right")
    names = list(bound_names(target)) if target.type.endswith("pattern") else []
    if _is_place(target):
        names = [text_of(target)]
    chosen = ""
    for name in names:
        owner, place = name.split(b".")[0].split(b"[")[0], name.decode(errors="replace")
        for depth, arm in enumerate(context.arm.outwards() if context.arm else ()):
            if owner in job.locals.get(arm, ()):
                break
            arm.assigns.add(place)
            if depth == 0 and value and not is_inert(value):
                # Arms that append do not undo each other, so they can share a pass.
                chosen = place if node.type == "assignment_expression" else f"{place} {node.start_byte}"
                arm.chooses.add(chosen)
    inside = context.inside()
    return [(target, inside), *([(value, inside._replace(sets=chosen))] if value else [])]


HANDLERS: dict[str, Callable[[Rewriting, Node, Context], Parts]] = {
    "call_expression": _call,
    "new_expression": _call,
    "member_expression": _member,
    "subscript_expression": _member,
    "identifier": _eval,  # the only one that is visited
    "meta_property": _meta,
    "await_expression": _await,
    "parenthesized_expression": _parenthesized,
    "sequence_expression": _parenthesized,
    "unary_expression": _unary,
    "ternary_expression": _ternary,
    "binary_expression": _binary,
    "assignment_expression": _assignment,
    "augmented_assignment_expression": _assignment,
    "update_expression": _assignment,
}
