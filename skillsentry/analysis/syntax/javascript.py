"""Lowers JavaScript and TypeScript."""

from tree_sitter import Node

from skillsentry.analysis.syntax import tree as t
from skillsentry.analysis.syntax.sitter import last_line_of, line_of, parse, parts, text_of, unescape

_OPERATORS = {
    "+": "add", "-": "sub", "*": "mul", "/": "div", "%": "mod", "^": "xor", "**": "pow", "==": "eq",
    "===": "eq", "<": "lt", "<=": "le", ">": "gt", ">=": "ge", "in": "in",
}  # fmt: skip
_CONSTANTS = {"true": True, "false": False, "null": None, "undefined": None}
_WRAPPERS = {
    "parenthesized_expression", "await_expression", "as_expression", "satisfies_expression",
    "non_null_expression", "expression_statement", "computed_property_name", "template_substitution",
    "else_clause", "finally_clause",
}  # fmt: skip
_FUNCTIONS = {
    "function_expression", "arrow_function", "generator_function", "method_definition",
    "function_declaration", "generator_function_declaration",
}  # fmt: skip
_TYPES = {"interface_declaration", "type_alias_declaration", "ambient_declaration", "hash_bang_line"}
_EXPORTS = t.Member(t.Name("module"), t.Const("exports"))


def lower_javascript(source: str, typed: bool = False) -> t.Body:
    if typed:
        root = parse(source, "tree_sitter_typescript", "language_typescript")
    else:
        root = parse(source, "tree_sitter_javascript")
    try:
        return _statements(parts(root))
    except RecursionError:
        raise t.UnreadableError("it is nested too deeply") from None


def _statements(nodes: list[Node]) -> t.Body:
    def hoisted(node: Node) -> bool:
        inner = node.child_by_field_name("declaration") or node
        return inner.type == "import_statement" or inner.type.endswith("function_declaration")

    return tuple(_lower(node) for node in sorted(nodes, key=lambda node: not hoisted(node)))


def _field(node: Node, name: str) -> t.Node:
    return _lower(node.child_by_field_name(name))


def _first(node: Node) -> t.Node:
    return _lower(next(iter(parts(node)), None))


def _lower(node: Node | None) -> t.Node:
    if node is None or node.type in _TYPES:
        return t.NOTHING
    if node.type in _WRAPPERS:
        return _first(node)
    if node.type in _CONSTANTS:
        return t.Const(_CONSTANTS[node.type])
    if node.type in _FUNCTIONS:
        function = _function(node)
        declared = node.type.endswith("declaration")
        return t.Assign(t.Name(function.name), function, declares=True) if declared else function
    return _expression(node) or _statement(node) or t.Block(_statements(parts(node)))


def _expression(node: Node) -> t.Node | None:
    line = line_of(node)
    match node.type:
        case "identifier" | "this" | "super" | "shorthand_property_identifier" | "meta_property":
            return t.Name(text_of(node), line)
        case "import":
            return t.Name("require")
        case "property_identifier" | "private_property_identifier" | "string_fragment":
            return t.Const(text_of(node))
        case "escape_sequence":
            return t.Const(unescape(text_of(node)))
        case "string" | "template_string":
            return t.Op("concat", tuple(_lower(part) for part in parts(node)))
        case "number":
            return t.Const(_number(text_of(node)))
        case "regex":
            return t.builtin("regex", t.Const(text_of(node.child_by_field_name("pattern"))))
        case "member_expression":
            return t.Member(_field(node, "object"), _field(node, "property"), line)
        case "subscript_expression":
            return t.Member(_field(node, "object"), _field(node, "index"), line)
        case "call_expression" | "new_expression":
            callee = node.child_by_field_name("function") or node.child_by_field_name("constructor")
            args = tuple(_lower(arg) for arg in parts(node.child_by_field_name("arguments")))
            return t.Call(_lower(callee), args, (), line, last_line_of(node))
        case "binary_expression":
            return _binary(node, text_of(node.child_by_field_name("operator")))
        case "unary_expression":
            operator, operand = text_of(node.child_by_field_name("operator")), _field(node, "argument")
            if operator == "-":
                return t.Op("sub", (t.Const(0), operand))
            return operand if operator == "+" else t.Op("not" if operator == "!" else "other", (operand,))
        case "update_expression":
            counter = _field(node, "argument")
            return t.Assign(counter, t.Op("add", (counter, t.Const(1 if "++" in text_of(node) else -1))))
        case "assignment_expression":
            return t.Assign(_target(node.child_by_field_name("left")), _field(node, "right"))
        case "augmented_assignment_expression":
            operator = text_of(node.child_by_field_name("operator"))[:-1]
            return t.Assign(_field(node, "left"), _binary(node, operator))
        case "ternary_expression" | "if_statement":
            branches = (_field(node, "consequence"),), (_field(node, "alternative"),)
            return t.If(_field(node, "condition"), *branches, line)
        case "array":
            return t.ListOf(tuple(_lower(item) for item in parts(node)))
        case "object":
            return t.MapOf(tuple(_property(item) for item in parts(node)))
        case "spread_element":
            return t.Spread(_first(node))
        case "yield_expression":
            return t.Op("yield", (t.ListOf((_first(node),)),))
        case "class":
            return _class(node)
    return None


def _statement(node: Node) -> t.Node | None:
    line = line_of(node)
    match node.type:
        case "variable_declarator":
            return t.Assign(_target(node.child_by_field_name("name")), _field(node, "value"), declares=True)
        case "for_in_statement":
            source = _field(node, "right")
            if text_of(node.child_by_field_name("operator")) == "in":
                source = t.Call(t.Member(source, t.Const("keys")), ())
            return t.Loop(_target(node.child_by_field_name("left")), source, (_field(node, "body"),), line)
        case "for_statement":
            # The counter takes many values, so it must not fold to its first.
            start, step = _field(node, "initializer"), _field(node, "increment")
            vary = t.Assign(step.target, t.Op("other", ())) if isinstance(step, t.Assign) else step
            return t.Block((start, vary, t.Loop(None, t.Const(True), (_field(node, "body"),), line)))
        case "while_statement":
            return t.Loop(None, _field(node, "condition"), (_field(node, "body"),), line)
        case "do_statement":
            return t.Loop(None, t.Const(True), (_field(node, "body"), _field(node, "condition")), line)
        case "return_statement":
            return t.Leave(t.Exit.RETURN, _first(node))
        case "throw_statement":
            return t.Leave(t.Exit.RAISE, _first(node))
        case "break_statement" | "continue_statement":
            return t.Leave(t.Exit.LOOP)
        case "try_statement":
            catch = node.child_by_field_name("handler")
            handlers = ((line_of(catch), (_field(catch, "body"),)),) if catch else ()
            return t.Try((_field(node, "body"),), handlers, (_field(node, "finalizer"),))
        case "switch_statement":
            return _switch(node)
        case "class_declaration" | "abstract_class_declaration":
            return t.Assign(t.Name(text_of(node.child_by_field_name("name"))), _class(node), declares=True)
        case "enum_declaration":
            members = enumerate(parts(node.child_by_field_name("body")))
            pairs = (
                (_field(item, "name"), _field(item, "value"))
                if item.type == "enum_assignment"
                else (_lower(item), t.Const(i))
                for i, item in members
            )
            return t.Assign(_field(node, "name"), t.MapOf(tuple(pairs)), declares=True)
        case "import_statement":
            return _import(node)
        case "export_statement":
            return _export(node)
    return None


def _number(text: str) -> float | int | None:
    for convert in (lambda digits: int(digits, 0), float):
        try:
            return convert(text.rstrip("n"))
        except ValueError:
            continue
    return None


def _binary(node: Node, operator: str) -> t.Node:
    left, right = _field(node, "left"), _field(node, "right")
    if operator in ("&&", "||", "??"):
        return t.Logic(operator == "&&", left, right, line_of(node))
    if operator in ("!=", "!=="):
        return t.Op("not", (t.Op("eq", (left, right)),))
    return t.Op(_OPERATORS.get(operator, "other"), (left, right))


def _property(node: Node) -> tuple[t.Node | None, t.Node]:
    match node.type:
        case "pair":
            return _field(node, "key"), _field(node, "value")
        case "method_definition":
            return _field(node, "name"), _lower(node)
        case "shorthand_property_identifier":
            return t.Const(text_of(node)), _lower(node)
    return None, _first(node)


def _target(node: Node | None) -> t.Node:
    """A pattern becomes the literal that would build it; a default is an `or`."""
    if node is None:
        return t.NOTHING
    match node.type:
        case "array_pattern":
            slots: list[t.Node] = [t.NOTHING]
            for child in node.children[1:-1]:
                if child.type == ",":
                    slots.append(t.NOTHING)
                else:
                    slots[-1] = _target(child)
            return t.ListOf(tuple(slots))
        case "object_pattern":
            return t.MapOf(tuple(_pattern_pair(item) for item in parts(node)))
        case "assignment_pattern" | "object_assignment_pattern":
            return t.Logic(
                False, _target(node.child_by_field_name("left")), _field(node, "right"), line_of(node)
            )
        case "rest_pattern":
            return t.Spread(_first(node))
        case "shorthand_property_identifier_pattern":
            return t.Name(text_of(node))
    return _lower(node)


def _pattern_pair(node: Node) -> tuple[t.Node | None, t.Node]:
    if node.type == "pair_pattern":
        return _field(node, "key"), _target(node.child_by_field_name("value"))
    if node.type == "rest_pattern":
        return None, _first(node)
    return t.Const(text_of(node.child_by_field_name("left") or node)), _target(node)


def _function(node: Node) -> t.Function:
    single = node.child_by_field_name("parameter")
    params = []
    fields: list[t.Node] = []
    for item in [single] if single else parts(node.child_by_field_name("parameters")):
        pattern = item.child_by_field_name("pattern") or item
        target, default = _target(pattern), item.child_by_field_name("value")
        name = text_of(pattern).partition("=")[0].strip()
        if isinstance(target, t.Logic):
            params.append(t.Param(name, target.left, target.right))
        elif isinstance(target, t.Spread):
            params.append(t.Param(name, target.value, rest=True))
        else:
            params.append(t.Param(name, target, _lower(default) if default else None))
        if any(child.type in ("accessibility_modifier", "readonly") for child in item.children):
            fields.append(t.Assign(t.Member(t.Name("this"), t.Const(name)), t.Name(name)))
    body = node.child_by_field_name("body")
    is_block = body is not None and body.type == "statement_block"
    lowered = _lower(body) if is_block else t.Leave(t.Exit.RETURN, _lower(body))
    return t.Function(
        text_of(node.child_by_field_name("name")), tuple(params), (*fields, lowered), line_of(node)
    )


def _class(node: Node) -> t.Node:
    heritage = next((child for child in parts(node) if child.type == "class_heritage"), None)
    bases = tuple(_lower(base.child_by_field_name("value") or base) for base in parts(heritage))
    members = []
    for item in parts(node.child_by_field_name("body")):
        name = text_of(item.child_by_field_name("name") or item.child_by_field_name("property"))
        value = _lower(item) if item.type == "method_definition" else _field(item, "value")
        if any(child.type == "get" for child in item.children):
            value = t.builtin("decorate", t.Name("property"), value)
        members.append(t.Assign(t.Name("__init__" if name == "constructor" else name), value, declares=True))
    return t.Class(bases, tuple(members))


def _switch(node: Node) -> t.Node:
    subject = _field(node, "value")
    arms: list[tuple[t.Node, t.Body, int]] = []
    rest: t.Body = ()
    labels: list[t.Node] = []
    for case in parts(node.child_by_field_name("body")):
        statements = case.children_by_field_name("body")
        if len(statements) == 1 and statements[0].type == "statement_block":
            statements = parts(statements[0])
        body = _statements([item for item in statements if item.type != "break_statement"])
        if case.type == "switch_default":
            rest = body
            continue
        labels.append(t.Op("eq", (subject, _field(case, "value"))))
        if statements:
            arms.append((t.Op("or", tuple(labels)), body, line_of(case)))
            labels = []
    for test, body, line in reversed(arms):
        rest = (t.If(test, body, rest, line),)
    return t.Block(rest)


def _import(node: Node) -> t.Node:
    source = t.Import(text_of(node.child_by_field_name("source"))[1:-1])
    bound: list[t.Node] = [source]
    for clause in parts(next((child for child in parts(node) if child.type == "import_clause"), None)):
        if clause.type == "identifier":
            bound.append(t.Assign(_lower(clause), t.builtin("default-export", source), declares=True))
        elif clause.type == "namespace_import":
            bound.append(t.Assign(_first(clause), source, declares=True))
        for item in parts(clause) if clause.type == "named_imports" else ():
            name = text_of(item.child_by_field_name("name"))
            local = text_of(item.child_by_field_name("alias")) or name
            bound.append(t.Assign(t.Name(local), t.Member(source, t.Const(name)), declares=True))
    return t.Block(tuple(bound))


def _export(node: Node) -> t.Node:
    def export(name: str, value: t.Node) -> t.Node:
        return t.Assign(t.Member(_EXPORTS, t.Const(name)), value)

    is_default = any(child.type == "default" for child in node.children)
    if declaration := node.child_by_field_name("declaration"):
        named = [declaration] if declaration.child_by_field_name("name") else parts(declaration)
        names = [text_of(item.child_by_field_name("name")) for item in named]
        exports = (export("default" if is_default else name, t.Name(name)) for name in names)
        return t.Block((_lower(declaration), *exports))
    if is_default:
        return export("default", _field(node, "value"))
    source = node.child_by_field_name("source")
    module = t.Import(text_of(source)[1:-1])
    clause = next((child for child in parts(node) if child.type == "export_clause"), None)
    if clause is None:
        return t.Assign(_EXPORTS, t.MapOf(((None, _EXPORTS), (None, module))))
    listed = []
    for item in parts(clause):
        name = text_of(item.child_by_field_name("name"))
        value = t.Member(module, t.Const(name)) if source else t.Name(name)
        listed.append(export(text_of(item.child_by_field_name("alias")) or name, value))
    return t.Block(tuple(listed))
