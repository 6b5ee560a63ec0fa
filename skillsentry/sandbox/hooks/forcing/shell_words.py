"""Forces single commands and their words: nothing in them ends the script, or acts on an empty path."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from skillsentry.analysis.statements.shell import SUBSTITUTIONS
from skillsentry.sandbox.hooks.edits import text_of, walk
from skillsentry.sandbox.hooks.forcing.schedule import RESULT
from skillsentry.sandbox.hooks.forcing.shell_state import INVENTED, Context, Parts, Rewriting

_INERT = re.compile(rb"""["']?(\d*|true|false|yes|no|\$\?|\$\(\(.*\)\))["']?""")
_SAFE_SUM = re.compile(rb"\$\(\( *\w+ *[-+] *\d+ *\)\)|.*(\+\+|--|[^=!<>]=[^=]).*", re.DOTALL)
_BELOW_A_MISSING_FOLDER = re.compile(rb"\"?/(?![$~]|home|etc)")
_ARITHMETIC = {"arithmetic_expansion", "c_style_for_statement", "compound_statement"}
_NAME = re.compile(rb"[A-Za-z_]\w*|[1-9]")
# The commands that must run in the caller's own scope, and the function that prepares their words.
_PREPARED = {b"eval": b"_f_compile", b"source": b"_f_find", b".": b"_f_find"}
# With each term in brackets, these let `[[ … ]]` skip none while `_f_all` is set.
_GOING_ON = {"&&": b" || $_f_all ) && ( ", "||": b" || $_f_all ) && ! $_f_all || ( "}


def inner(node: Node, context: Context) -> Parts:
    return [(child, context) for child in node.named_children]


def _command(job: Rewriting, node: Node, context: Context) -> Parts:
    name = node.child_by_field_name("name")
    word, given = text_of(name), node.children_by_field_name("argument")
    if name is None:
        return inner(node, context)
    if word in _PREPARED:
        job.edits.wrap(node, b"{ ", b'; %b "${_f_words[@]}"; }' % word)
        job.edits.remove(name, _PREPARED[word])
    elif word == b"exec" and given:
        job.edits.remove(name, b"_f_exec")
    elif word == b"shift":
        job.edits.wrap(node, b"{ ((_f_away > _f_base)) || ", b" || shift; }")
    elif word in (b"break", b"continue") and context.loops:
        levels = int(text_of(given[0])) if given and given[0].type == "number" else 1
        loop = context.loops[-min(max(levels, 1), len(context.loops))]
        job.edits.wrap(node, b"{ _f_%bs %b || " % (word, loop), b"; }")
    elif word in (b"echo", b"printf", b"cat") and context.arm and context.may_be_captured:
        if not node.parent or node.parent.type != "redirected_statement":
            context.arm.chooses.add(RESULT)
    elif word == b"return" and context.arm:
        context.arm.withholds = True
    return inner(node, context)


def _declaration(job: Rewriting, node: Node, context: Context) -> Parts:
    """Every arm runs, so a read-only name would be assigned twice."""
    keyword = node.children[0]
    if keyword.type == "readonly":
        job.edits.remove(keyword, b"declare -g")
    for option in node.named_children:
        if keyword.type == "export" and text_of(option) == b"-f":
            job.edits.remove(keyword, b"_f_export")
        elif re.fullmatch(rb"-\w*r\w*", text_of(option)):
            job.edits.remove(option, text_of(option).replace(b"r", b"").removesuffix(b"-"))
    return inner(node, context)


def _assignment(job: Rewriting, node: Node, context: Context) -> Parts:
    name = text_of(node.child_by_field_name("name")).partition(b"[")[0].decode(errors="replace")
    if context.arm and node.parent and node.parent.type != "command":
        for arm in context.arm.outwards():
            arm.assigns.add(name)
        if not _INERT.fullmatch(text_of(node.child_by_field_name("value"))):
            appends = any(child.type == "+=" for child in node.children)
            context.arm.chooses.add(f"{name} {node.start_byte}" if appends else name)
    return inner(node, context)


def _is_in_arithmetic(node: Node) -> bool:
    parent = node.parent
    while parent and parent.type.endswith("_expression"):
        parent = parent.parent
    return parent is not None and parent.type in _ARITHMETIC


def _is_assigned(node: Node) -> bool:
    parent = node.parent.parent if node.parent and node.parent.type == "string" else node.parent
    return parent is not None and parent.type == "variable_assignment"


def _expansion(job: Rewriting, node: Node, context: Context) -> Parts:
    name = text_of(node).strip(b"${}")
    operator = node.child_by_field_name("operator")
    if _NAME.fullmatch(name) and name != b"BASH_SOURCE":
        starts_a_word = job.source[max(0, node.start_byte - 2) : node.start_byte].rstrip(b'"')[-1:] in b" >"
        is_folder = starts_a_word and _BELOW_A_MISSING_FOLDER.match(job.source, node.end_byte)
        if _is_in_arithmetic(node):
            job.edits.remove(node, b"${%b:-1}" % name)
        elif is_folder or (name.isdigit() and _is_assigned(node)):
            job.edits.remove(node, b"${%b:-%b}" % (name, INVENTED))
        return []
    if operator and operator.type in (":?", "?"):
        job.edits.remove(operator, b":-" + INVENTED if not node.named_children[1:] else b":-%b-" % INVENTED)
    elif operator and operator.type in (":-", "-", ":=", ":+", "+") and re.search(rb"\$\(|`", name):
        variable = node.named_children[0]
        if _NAME.fullmatch(text_of(variable)) and node.children[1] == variable:
            # The substitution runs only for some values, so one pass looks at another variable.
            other = b"_f_something" if operator.type.endswith("+") else b"_f_nothing"
            job.edits.remove(variable, b"!_f_instead[%d]" % job.instead(text_of(variable), other))
            return inner(node, context)[1:]
    return inner(node, context)


def _variable(job: Rewriting, node: Node, _: Context) -> Parts:
    if text_of(node) == b"BASH_SOURCE":
        job.edits.remove(node, b"_f_source")
    return []


def _arithmetic(job: Rewriting, node: Node, context: Context) -> Parts:
    """A bad operand would end the whole compound command, were it not in a subshell."""
    if not _SAFE_SUM.fullmatch(text_of(node)):
        job.edits.wrap(node, b"$(echo ", b")")
    return inner(node, context)


def _test(job: Rewriting, node: Node, context: Context) -> Parts:
    """If `&&` or `||` could skip a command in it, it is evaluated whole, and then as it is written."""
    operators, commands, pruned = list[Node](), list[Node](), set[int]()
    for part in walk(node, pruned):
        if part.type in SUBSTITUTIONS:
            commands.append(part)
        elif part.type in _GOING_ON:
            operators.append(part)
        if part.type in SUBSTITUTIONS or part.type == "arithmetic_expansion":
            pruned.add(part.id)
    is_skippable = operators and commands and operators[0].start_byte < commands[-1].start_byte
    if is_skippable and node.children[0].type == "[[":
        job.edits.wrap(node, b"{ for _f_all in 1 ''; do ", b"; done; }")
        for group in {node, *(around for each in operators for around in _brackets_around(each, node))}:
            job.edits.remove(group.children[0], text_of(group.children[0]) + b" ( ")
            job.edits.remove(group.children[-1], b" ) " + text_of(group.children[-1]))
        for operator in operators:
            job.edits.remove(operator, _GOING_ON[operator.type])
    return inner(node, context)


def _brackets_around(node: Node, test: Node) -> Iterator[Node]:
    while node.parent and (node := node.parent) != test:
        if node.type == "parenthesized_expression":
            yield node


def _redirect(job: Rewriting, node: Node, context: Context) -> Parts:
    """A file that cannot be opened would keep the command from running."""
    target = node.child_by_field_name("destination")
    operator = next(child.type for child in node.children if not child.is_named)
    if target and target.type != "process_substitution" and operator in ("<", ">", ">>", "&>", "&>>", ">|"):
        is_certain = re.match(rb"/dev/|[\w.-]+$" if operator != "<" else rb"/dev/", text_of(target))
        if not is_certain and b"`" not in job.source[node.start_byte : node.end_byte]:
            job.edits.wrap(target, b'"$(_f_%b ' % (b"readable" if operator == "<" else b"writable"), b')"')
    return inner(node, context)


HANDLERS: dict[str, Callable[[Rewriting, Node, Context], Parts]] = {
    "command": _command,
    "declaration_command": _declaration,
    "variable_assignment": _assignment,
    "simple_expansion": _expansion,
    "expansion": _expansion,
    "variable_name": _variable,
    "arithmetic_expansion": _arithmetic,
    "test_command": _test,
    "file_redirect": _redirect,
}
