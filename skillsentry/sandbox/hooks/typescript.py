"""Turns TypeScript into the JavaScript that node 18 runs, line for line."""

import tree_sitter_typescript
from tree_sitter import Language, Node, Parser

from skillsentry.sandbox.hooks.edits import Edits, text_of, walk

_LANGUAGE = Language(tree_sitter_typescript.language_typescript())
_TYPES = {
    "type_annotation", "type_parameters", "type_arguments", "asserts_annotation", "type_predicate_annotation",
    "implements_clause", "accessibility_modifier", "override_modifier", "decorator",
}  # fmt: skip
_DECLARATIONS = {
    "interface_declaration", "type_alias_declaration", "ambient_declaration", "function_signature",
    "method_signature", "abstract_method_signature", "index_signature",
}  # fmt: skip
_PARAMETERS = {"required_parameter", "optional_parameter"}
_MODIFIED = _PARAMETERS | {
    "public_field_definition", "method_definition", "abstract_class_declaration", "variable_declarator",
    "non_null_expression",
}  # fmt: skip
_USES = {"identifier", "shorthand_property_identifier"}


def strip_types(source: bytes) -> bytes:
    return _Stripper(source).run()


def _has(node: Node, *kinds: str) -> bool:
    return any(child.type in kinds for child in node.children)


def _name(node: Node) -> bytes:
    return text_of(node.child_by_field_name("name"))


class _Stripper:
    def __init__(self, source: bytes) -> None:
        self._root = Parser(_LANGUAGE).parse(source).root_node
        self._edits = Edits(source)
        self._pruned: set[int] = set()
        self._used: set[bytes] = set()
        self._type_names: set[bytes] = set()

    def run(self) -> bytes:
        clauses = []
        for node in walk(self._root, self._pruned):
            if self._is_declaration(node):
                self._type_names.add(_name(node.child_by_field_name("declaration") or node))
                self._drop(node, b";")
            elif node.type in _TYPES:
                self._drop_type(node)
            elif node.type in ("import_statement", "export_clause"):
                clauses.append(node)
                self._pruned.add(node.id)
                if node.type == "export_clause":
                    self._used.update(_name(item) for item in node.named_children if not _has(item, "type"))
            else:
                self._convert(node)
        for clause in clauses:
            self._drop_unused(clause)
        return self._edits.apply()

    def _drop(self, node: Node, text: bytes = b" ") -> None:
        self._edits.remove(node, text)
        self._pruned.add(node.id)

    def _drop_item(self, node: Node) -> None:
        self._drop(node)
        if node.next_sibling and node.next_sibling.type == ",":
            self._drop(node.next_sibling)

    def _is_declaration(self, node: Node) -> bool:
        if node.type in ("import_statement", "export_statement"):
            return _has(node, "type", *_DECLARATIONS)
        if node.type == "public_field_definition":
            return _has(node, "declare", "abstract")
        return node.type in _DECLARATIONS

    def _drop_type(self, node: Node) -> None:
        self._drop(node)
        before, after = node.prev_sibling, node.next_sibling
        if before and after and after.type == "=>":  # no line may end between `)` and `=>`
            self._edits.replace(before.end_byte - 1, before.end_byte)
            self._edits.insert(node.end_byte, b")")

    def _convert(self, node: Node) -> None:
        if node.type in _USES:
            self._used.add(text_of(node))
        elif node.type in ("as_expression", "satisfies_expression"):
            for child in node.children[1:]:
                self._drop(child)
        elif node.type in _PARAMETERS and _has(node, "this"):
            self._drop_item(node)
        elif node.type == "enum_declaration":
            self._enum(node)
        elif node.type == "internal_module":
            self._namespace(node)
        elif node.type == "export_statement" and _has(node, "="):
            self._drop(node.children[0], b"module.exports")
        elif node.type in _MODIFIED:
            for child in node.children:
                if child.type in ("?", "!", "readonly", "abstract"):
                    self._drop(child)
            if node.type == "method_definition" and _name(node) == b"constructor":
                self._parameter_properties(node)

    def _parameter_properties(self, node: Node) -> None:
        parameters, body = node.child_by_field_name("parameters"), node.child_by_field_name("body")
        if parameters and body:
            names = [
                text_of(parameter.child_by_field_name("pattern"))
                for parameter in parameters.named_children
                if _has(parameter, "accessibility_modifier", "readonly", "override_modifier")
            ]
            ends = (item.end_byte for item in body.named_children if text_of(item).startswith(b"super("))
            self._edits.insert(
                next(ends, body.start_byte + 1), b"".join(b";this.%b=%b;" % (n, n) for n in names)
            )

    def _enum(self, node: Node) -> None:
        body = node.child_by_field_name("body")
        steps = [b"var %b=(($e,$v=-1)=>{" % _name(node)]
        for member in body.named_children if body else ():
            if member.type != "comment":
                name = _name(member) or text_of(member)
                value = text_of(member.child_by_field_name("value")).replace(b"\n", b" ") or b"$v+1"
                key = name if name[:1] in b"'\"" else b'"%b"' % name
                steps.append(b"$v=$e[%b]=(%b);if(typeof $v=='number')$e[$v]=%b;" % (key, value, key))
                steps.append(b"" if key == name or name[:1].islower() else b"let %b=$v;" % name)
        self._drop(node, b"".join(steps) + b"return $e})(%b={});" % _name(node))

    def _namespace(self, node: Node) -> None:
        body = node.child_by_field_name("body")
        if body is None:
            return
        names = []
        for statement in body.named_children:
            declaration = statement.child_by_field_name("declaration")
            if statement.type == "export_statement" and declaration and not self._is_declaration(statement):
                self._drop(statement.children[0])
                parts = [part for part in declaration.named_children if part.type == "variable_declarator"]
                names += [_name(part) for part in parts or [declaration]]
        self._edits.replace(node.start_byte, body.start_byte, b"var %b=(()=>" % _name(node))
        self._edits.replace(body.end_byte - 1, body.end_byte, b";return{%b}})();" % b",".join(names))

    def _drop_unused(self, clause: Node) -> None:
        """Names that are only types do not exist at run time, so importing or exporting them would fail."""
        for node in walk(clause):
            if node.type == "import_require_clause":
                target = text_of(node.child_by_field_name("source"))
                self._edits.remove(clause, b"const %b=require(%b);" % (text_of(node.children[0]), target))
            elif node.type == "import_specifier":
                local = text_of(node.child_by_field_name("alias")) or _name(node)
                if local not in self._used or _has(node, "type"):
                    self._drop_item(node)
            elif node.type == "export_specifier" and (_has(node, "type") or self._is_only_type(_name(node))):
                self._drop_item(node)

    def _is_only_type(self, name: bytes) -> bool:
        kinds = ("function_declaration", "class_declaration", "variable_declarator")
        return name in self._type_names and not any(
            node.type in kinds and _name(node) == name for node in walk(self._root)
        )
