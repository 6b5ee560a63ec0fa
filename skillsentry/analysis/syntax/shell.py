"""Lowers shell statements. A command's value is whether it succeeded; what it prints is captured apart."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from tree_sitter import Node

from skillsentry.analysis.syntax import tree as t
from skillsentry.analysis.syntax.shell_tests import lower_arithmetic, lower_test
from skillsentry.analysis.syntax.sitter import last_line_of, line_of, parse, parts, text_of, unescape

HOLE = re.compile(r"__hole(\d+)__")
"""Stands for a value that is not text, in a command line that another program builds."""

_TEST_GROUPS = {"binary_expression", "unary_expression", "parenthesized_expression"}
_EXPANSION = re.compile(r"\$\{([#!]?)(\w+|[@*#?])(?:\[([^\]]*)\])?(:?[-=?+]|[#%/^,:]+)?")
_LINE_END = re.compile(rb"(?<!\\)\n")
_MOST_REPAIRS = 20
_LEAVES = {"exit": t.Exit.PROCESS, "return": t.Exit.RETURN, "break": t.Exit.LOOP, "continue": t.Exit.LOOP}


def lower_shell(source: str, holes: Sequence[object] = ()) -> t.Body:
    root = _parse(source)
    try:
        return _Lowering(holes).body(parts(root))
    except RecursionError:
        raise t.UnreadableError("it is nested too deeply") from None


def _parse(source: str) -> Node:
    # The grammar has no `<>`; opening for reading shows the same target.
    text = re.sub(r"(?<=\d)<>", "< ", source).encode(errors="replace")
    root = parse(text.decode(), "tree_sitter_bash")
    # After a long pipeline it may read the next line as more arguments. A semicolon stops that.
    for _ in range(_MOST_REPAIRS if text.count(b"|") > 1 else 0):
        ends = sorted(set(_swallowed_line_ends(root, text)))
        if not ends:
            break
        text = b";".join(text[start:end] for start, end in pairwise([0, *ends, len(text)]))
        root = parse(text.decode(), "tree_sitter_bash")
    return root


def _swallowed_line_ends(root: Node, text: bytes) -> Iterator[int]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.start_point[0] != node.end_point[0]:
            children = parts(node)
            pending += children
            gaps = pairwise(children) if node.type == "command" else ()
            yield from islice(
                (a.end_byte for a, b in gaps if _LINE_END.search(text, a.end_byte, b.start_byte + 1)), 1
            )


class _Lowering:
    def __init__(self, holes: Sequence[object]) -> None:
        self._holes = holes
        self._tables: set[str] = set()  # the arrays that were declared associative

    def body(self, nodes: Sequence[Node]) -> t.Body:
        return tuple(self.statement(node) for node in nodes if node.is_named and node.type != "comment")

    def statement(self, node: Node | None) -> t.Node:
        if node is None:
            return t.NOTHING
        line = line_of(node)
        match node.type:
            case "command":
                return self._redirect(self._command(node), node.children_by_field_name("redirect"), node)
            case "redirected_statement":
                return self._redirected(node.child_by_field_name("body"), node)
            case "pipeline":
                return self._pipe(self.body(parts(node)))
            case "list":
                return self._list(node, self.statement(parts(node)[-1]))
            case "negated_command":
                return t.Op("not", self.body(parts(node)))
            case "test_command":
                return self._test(node.children[1:-1], node)
            case "variable_assignment":
                return self._assignment(node, declares=False)
            case "declaration_command":
                local = text_of(node.children[0]) in ("local", "declare")
                items = (item for item in parts(node) if item.type == "variable_assignment")
                return t.Block((*self._declare_tables(node), *(self._assignment(i, local) for i in items)))
            case "if_statement" | "elif_clause":
                return self._if(node, [c for c in parts(node) if c.type in ("elif_clause", "else_clause")])
            case "while_statement":
                test: t.Node = t.Block(self.body(node.children_by_field_name("condition")))
                if node.children[0].type == "until":
                    test = t.Op("not", (test,))
                return t.Loop(None, test, (self.statement(node.child_by_field_name("body")),), line)
            case "for_statement":
                words = tuple(self.word(item) for item in node.children_by_field_name("value"))
                source = t.builtin("words", *(words or (t.Name("@"),)), line=line)
                target = t.Name(text_of(node.child_by_field_name("variable")))
                return t.Loop(target, source, (self.statement(node.child_by_field_name("body")),), line)
            case "c_style_for_statement":
                return t.Loop(None, t.Const(True), (self.statement(node.child_by_field_name("body")),), line)
            case "case_statement":
                return self._case(node)
            case "function_definition":
                name = text_of(node.child_by_field_name("name"))
                run = t.Leave(t.Exit.RETURN, self.statement(node.child_by_field_name("body")))
                function = t.Function(name, (t.Param("@", t.Name("@"), rest=True),), (run,), line)
                return t.Assign(t.Name(name + "()"), function)
            case "compound_statement" if node.children and node.children[0].type == "((":
                return self._arithmetic(node)
            case "subshell":
                return t.Block(self.body(parts(node)), isolated=True)
            case "command_substitution":
                return self.word(node)
        return t.Block(self.body(parts(node)))

    def _command(self, node: Node) -> t.Node:
        name, arguments = node.child_by_field_name("name"), node.children_by_field_name("argument")
        program = text_of(name)
        if program == "test":
            return self._test(arguments, node)
        if program in _LEAVES:
            status = t.Op("eq", (self.word(arguments[0]), t.Const("0"))) if arguments else t.Name("?ok")
            return t.Leave(_LEAVES[program], status)
        settings = tuple(self.statement(item) for item in parts(node) if item.type == "variable_assignment")
        words = tuple(self.word(item) for item in (*parts(name), *arguments))
        command = t.Command(words, line_of(node), last_line_of(node))
        return t.Block((*settings, command)) if settings else command

    def _list(self, node: Node, right: t.Node) -> t.Node:
        conjunction = any(child.type == "&&" for child in node.children)
        return t.Logic(conjunction, self.statement(parts(node)[0]), right, line_of(node))

    def _pipe(self, stages: Sequence[t.Node]) -> t.Node:
        result = stages[0]
        for stage in stages[1:]:
            result = t.Feed(t.Capture(result), stage)
        return result

    def _redirected(self, body: Node | None, whole: Node) -> t.Node:
        # The grammar hangs a redirection on a whole list or pipeline; it belongs to the last command.
        if body is not None and body.type == "list":
            return self._list(body, self._redirected(parts(body)[-1], whole))
        if body is not None and body.type == "pipeline":
            return self._pipe((*self.body(parts(body)[:-1]), self._redirected(parts(body)[-1], whole)))
        redirects = [child for child in parts(whole) if child.type.endswith("_redirect")]
        return self._redirect(self.statement(body), redirects, body or whole)

    def _redirect(self, command: t.Node, redirects: Sequence[Node], place: Node) -> t.Node:
        line = line_of(place)
        for redirect in redirects:
            last = max(last_line_of(redirect), last_line_of(place))
            if redirect.type == "herestring_redirect":
                command = t.Feed(self.word(parts(redirect)[-1]), command)
            elif redirect.type == "heredoc_redirect":
                command = self._heredoc(command, redirect, place)
            elif destination := redirect.child_by_field_name("destination"):
                operator = "".join(child.type for child in redirect.children if not child.is_named)
                descriptor, target = (
                    text_of(redirect.child_by_field_name("descriptor")),
                    self.word(destination),
                )
                if text_of(place.child_by_field_name("name")) == "exec" and descriptor not in ("", "1", "2"):
                    command = t.Block((t.Assign(t.Name(f"&{descriptor}"), target), command))
                if operator.endswith("&") and text_of(destination) in tuple("3456789"):
                    target = t.Name(f"&{text_of(destination)}", line)
                if operator.startswith("<"):
                    is_output = destination.type == "process_substitution"
                    command = t.Feed(target if is_output else t.builtin("read", target, line=line), command)
                elif descriptor != "2" and text_of(destination) not in ("1", "2"):
                    command = t.builtin("redirect", target, t.Capture(command), line=line, last_line=last)
        return command

    def _heredoc(self, command: t.Node, redirect: Node, place: Node) -> t.Node:
        document = next((child for child in parts(redirect) if child.type == "heredoc_body"), None)
        fed = t.Feed(self._interpolated(document) if document else t.Const(""), command)
        command = self._redirect(fed, redirect.children_by_field_name("redirect"), place)
        if piped := next((child for child in parts(redirect) if child.type == "pipeline"), None):
            command = self._pipe((command, *self.body(parts(piped))))
        if right := redirect.child_by_field_name("right"):
            conjunction = text_of(redirect.child_by_field_name("operator")) == "&&"
            command = t.Logic(conjunction, command, self.statement(right), line_of(place))
        return command

    def _assignment(self, node: Node, declares: bool) -> t.Node:
        name = node.child_by_field_name("name")
        target = t.Name(text_of(name).partition("[")[0], line_of(node))
        value = self.word(node.child_by_field_name("value"))
        if target.name in self._tables:
            return self._table_assignment(node, target, value)
        if any(child.type == "+=" for child in node.children) or (name and name.type == "subscript"):
            value = t.Op("add" if isinstance(value, t.ListOf) else "concat", (target, value))
        succeeded = t.Name("?ok") if "$(" in text_of(node) else t.Const(True)
        return t.Block((t.Assign(target, value, declares), succeeded))

    def _declare_tables(self, node: Node) -> t.Body:
        words = [text_of(item).partition("=")[0] for item in parts(node)]
        names = [word for word in words if word.isidentifier()] if "-A" in words else []
        self._tables.update(names)
        return tuple(t.Assign(t.Name(name), t.MapOf(())) for name in names)

    def _table_assignment(self, node: Node, table: t.Name, value: t.Node) -> t.Node:
        name, given = node.child_by_field_name("name"), node.child_by_field_name("value")
        if name and name.type == "subscript":
            key = self.word(name.child_by_field_name("index"))
            return t.Block((t.Assign(t.Member(table, key), value), t.Const(True)))
        pairs = []
        for item in parts(given) if given else ():
            texts = [text_of(piece) for piece in item.children]
            if texts[:1] == ["["] and "]" in texts:
                end = texts.index("]")
                keys, rest = (
                    tuple(map(self.word, side)) for side in (item.children[1:end], item.children[end + 1 :])
                )
                pairs.append((t.Op("concat", keys), t.Op("unprefixed", (t.Op("concat", rest), t.Const("=")))))
        return t.Block((t.Assign(table, t.MapOf(tuple(pairs))), t.Const(True)))

    def _if(self, node: Node, later: list[Node]) -> t.Node:
        if node.type == "else_clause":
            return t.Block(self.body(parts(node)))
        own = [child for child in node.children if child.type not in ("elif_clause", "else_clause")]
        split = next((i for i, child in enumerate(own) if child.type == "then"), len(own))
        otherwise = (self._if(later[0], later[1:]),) if later else (t.Const(True),)
        return t.If(t.Block(self.body(own[:split])), self.body(own[split:]), otherwise, line_of(node))

    def _case(self, node: Node) -> t.Node:
        subject = self.word(node.child_by_field_name("value"))
        rest: t.Body = ()
        for item in reversed([child for child in parts(node) if child.type == "case_item"]):
            patterns = item.children_by_field_name("value")
            test = t.Op("or", tuple(t.Op("like", (subject, word)) for _, word in self._words(patterns)))
            rest = (
                t.If(test, self.body([c for c in parts(item) if c not in patterns]), rest, line_of(item)),
            )
        return t.Block(rest)

    def _test(self, nodes: Sequence[Node], whole: Node) -> t.Node:
        # The grammar gets precedence wrong here, so its tree is flattened and read again.
        leaves = []
        pending = list(reversed(nodes))
        while pending:
            node = pending.pop()
            if node.type in _TEST_GROUPS:
                pending.extend(reversed(node.children))
            else:
                leaves.append(node)
        return lower_test(self._words(leaves), line_of(whole))

    def _words(self, nodes: Sequence[Node]) -> list[tuple[str, t.Node]]:
        """The grammar splits a pattern such as `*"a b"*` into pieces; those that touch are one word."""
        words: list[tuple[str, t.Node]] = []
        for before, node in zip((None, *nodes), nodes, strict=False):
            text, word = text_of(node), self.word(node)
            if before and before.end_byte == node.start_byte and before.is_named and node.is_named:
                earlier, start = words.pop()
                text, word = earlier + text, t.Op("concat", (start, word))
            words.append((text, word))
        return words

    def _arithmetic(self, node: Node) -> t.Node:
        text = text_of(node)
        inner: dict[str, t.Node] = {}
        pending = parts(node)
        while pending:
            child = pending.pop()
            if child.type in ("command_substitution", "expansion", "simple_expansion"):
                name = f"part{len(inner)}_"
                inner[name] = self.word(child)
                text = re.sub(re.escape(text_of(child)) + r"(?!\w)", name, text)
            else:
                pending.extend(parts(child))
        return lower_arithmetic(text.lstrip("$")[2:-2], inner, line_of(node))

    def word(self, node: Node | None) -> t.Node:
        if node is None:
            return t.Const("")
        text, line = text_of(node), line_of(node)
        match node.type:
            case "raw_string":
                return self._literal(text[1:-1])
            case "ansi_c_string":
                return self._literal(unescape(text[2:-1]))
            case "string":
                return self._interpolated(node, trim=1)
            case "concatenation":
                return t.Op("concat", tuple(self.word(child) for child in node.children))
            case "simple_expansion":
                return t.Name(text.strip()[1:], line)
            case "expansion":
                return self._expansion(node)
            case "command_substitution" | "process_substitution":
                inner = parts(node)
                if len(inner) == 1 and inner[0].type == "file_redirect":
                    return t.builtin(
                        "read", self.word(inner[0].child_by_field_name("destination")), line=line
                    )
                output = t.Op("trim", (t.Capture(t.Block(self.body(inner), isolated=True)),))
                return output if node.type == "command_substitution" else t.Op("stream", (output,))
            case "arithmetic_expansion":
                return self._arithmetic(node)
            case "array":
                return t.ListOf(tuple(self._array_item(item) for item in parts(node)))
            case "regex":
                return self._literal(text)
        return self._literal(re.sub(r"\\(.)", r"\1", text))

    def _array_item(self, node: Node) -> t.Node:
        pieces = node.children if node.type == "concatenation" else [node]
        is_pattern = any(piece.type == "word" and "*" in text_of(piece) for piece in pieces)
        return t.builtin("fitting", self.word(node), line=line_of(node)) if is_pattern else self.word(node)

    def _interpolated(self, node: Node, trim: int = 0) -> t.Node:
        def literal(raw: bytes) -> t.Node:
            return self._literal(re.sub(r'\\([$`"\\])', r"\1", raw.decode(errors="replace")))

        source, position = node.text or b"", trim
        pieces = []
        for child in parts(node):
            if child.type not in ("string_content", "heredoc_content"):
                own = child.text or b""
                start = child.start_byte - node.start_byte + len(own) - len(own.lstrip())
                pieces += [literal(source[position:start]), self.word(child)]
                position = child.end_byte - node.start_byte
        return t.Op("concat", (*pieces, literal(source[position : len(source) - trim])))

    def _expansion(self, node: Node) -> t.Node:
        line = line_of(node)
        found = _EXPANSION.match(text_of(node).strip())
        if not found:
            return t.Op("other", ())
        prefix, name, index, operator = found.groups()
        value: t.Node = t.Name(name, line)
        if name in self._tables and index in ("@", "*"):
            value = t.Call(t.Member(value, t.Const("keys" if prefix == "!" else "values")), (), (), line)
            prefix = prefix.strip("!")
        elif name in self._tables and index and (inner := parts(node)[0].child_by_field_name("index")):
            value = t.Member(value, self.word(inner), line)
        elif index and index.isdigit():
            value = t.Member(value, t.Const(int(index)), line)
        if prefix:
            return t.Op("len", (value,)) if prefix == "#" else t.builtin("variable", value, line=line)
        argument = t.Op("concat", tuple(self.word(item) for item in parts(node)[1:]))
        if operator in (":-", "-", ":=", "="):
            return t.Logic(False, value, argument, line)
        if operator in (":+", "+"):
            return t.If(value, (argument,), (t.Const(""),), line)
        if operator in (":?", "?"):
            return t.Logic(False, value, t.Leave(t.Exit.PROCESS), line)
        if operator in ("#", "##"):
            return t.Op("unprefixed", (value, argument))
        return t.Op("part", (value,)) if operator and operator[0] not in "^," else value

    def _literal(self, text: str) -> t.Node:
        if not self._holes:
            return t.Const(text)
        pieces = HOLE.split(text)
        values = [
            self._holes[int(piece)] if i % 2 and int(piece) < len(self._holes) else piece
            for i, piece in enumerate(pieces)
        ]
        return t.Op("concat", tuple(t.Const(value) for value in values))
