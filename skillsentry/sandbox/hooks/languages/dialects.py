"""How each language spells the hooks of forced code."""

import re

from tree_sitter import Node

from skillsentry.analysis.outlines.grammar import Gate, children, descendants, field, first
from skillsentry.analysis.syntax.sitter import parts, text_of
from skillsentry.domain.skill import Language
from skillsentry.domain.statements import MADE_UP
from skillsentry.sandbox.hooks.languages.rewriting import Dialect, Rewriter

# A statement is reported when it ends without an error, and the next one runs either way.
_RUBY_GUARD = "(Rt__.at({0});begin;…;rescue Exception;Rt__.failed($!);ensure;Rt__.done;end)"
_PHP_GUARD = r"{\Rt__::at({0});try{…;}catch(\Throwable $__e){\Rt__::failed($__e);}finally{\Rt__::done();}}"
_POWERSHELL_GUARD = "__at {0};try{…\n}catch{__failed $_}finally{__done};"
_PERL_GUARD = (
    "Rt::at({0});use feature 'try';no warnings;try{…}catch($__e){Rt::failed($__e)}finally{Rt::done()};"
)
_POWERSHELL_DEFAULTS = {"": f"='{MADE_UP}'", "string": f"='{MADE_UP}'", "int": "=1", "long": "=1"}


def _ruby(job: Rewriter, node: Node) -> None:
    if node in job.outline.statements:
        job.wrap(node, _RUBY_GUARD, job.place(node))
    for clause in children(node, "rescue")[:1]:
        # The statements catch their own exceptions, so a handler runs only when one is raised for it.
        raised = "".join(f"Rt__.raise_for({job.decision(each)});" for each in children(node, "rescue"))
        body = [part for part in parts(node) if part.start_byte <= clause.start_byte]
        job.edits.insert(body[0].start_byte, raised.encode())
    if node.type == "rescue":
        matcher = f" Rt__.handler({job.decision(node)}) ".encode()
        if kinds := first(node, "exceptions"):
            job.edits.remove(kinds, matcher)
        else:
            job.edits.insert(node.children[0].end_byte, matcher)
    if job.stops(node):
        job.edits.remove(first(node, "method") or node, b"Rt__.pass_over")


def _php(job: Rewriter, node: Node) -> None:
    if node in job.outline.statements:
        tag = node.prev_sibling
        is_printed = tag is not None and text_of(tag).endswith("<?=")
        job.wrap(
            node, "'';" + _PHP_GUARD.replace("…", "echo …") if is_printed else _PHP_GUARD, job.place(node)
        )
    if node.type in ("switch_statement", "match_expression"):
        job.wrap(field(node, "condition")[0], r"(\Rt__::subject…)")
    elif node.type in ("try_statement", "finally_clause"):
        job.edits.remove(node.children[0], b"")
    elif node.type == "catch_clause":
        caught = text_of(first(node, "name")) or "$__e"
        test = rf"if(\Rt__::test({job.decision(node)},false)&&{caught}=new \Exception('{MADE_UP}'))"
        job.edits.replace(node.start_byte, field(node, "body")[0].start_byte, test.encode())
    elif job.stops(node):
        job.edits.remove(node.children[0], b"" if node.type == "throw_expression" else rb"\Rt__::pass_over")
        if node.type == "exit_statement" and "(" not in text_of(node):
            job.edits.insert(node.children[0].end_byte, b"()")


def _perl(job: Rewriter, node: Node) -> None:
    if job.stops(node) and (name := node.child_by_field_name("function")):
        job.edits.remove(name, b"Rt::pass_over")
    if node not in job.outline.statements:
        return
    own = list(descendants(node, lambda part: part.type == "block")) if "expression" in node.type else []
    declared = [part for part in own if part.type == "variable_declaration"]
    if any(part.type == "localization_expression" or text_of(part).startswith("state") for part in own):
        job.wrap(node, "Rt::at({0});…;Rt::done();", job.place(node))  # a block would end what it sets
        return
    job.wrap(node, "".join(f"{text_of(part)};" for part in declared) + _PERL_GUARD, job.place(node))
    for part in declared:  # they are declared in front of the guard, to be known after it
        job.edits.remove(part.children[0], b"")


def _powershell(job: Rewriter, node: Node) -> None:
    if node in job.outline.statements:
        calls = any(map(job.outline.grammar.name, job.outline.own(node))) or ">" in text_of(node)
        job.wrap(node, _POWERSHELL_GUARD, f"{job.place(node)} {calls:d}")
    if node.type in ("try_statement", "finally_clause"):
        job.edits.remove(node.children[0], b";if($true)" if node.type == "finally_clause" else b"if($true)")
    elif node.type == "catch_clause":
        test = f";if(__test {job.decision(node)} $false)"
        job.edits.replace(node.start_byte, children(node, "statement_block")[0].start_byte, test.encode())
    elif node.type == "switch_clause_condition" and text_of(node).lower() != "default":
        is_bare = not re.match(r"""['"{($\d]""", text_of(node))
        label = "'…'" if is_bare else "…"
        job.wrap(node, f"{{__test {{0}} (__matches $_ ({label}))}}", job.decision(node))
    elif node.type == "pipeline_chain_tail" and node.parent in job.outline.statements:
        job.edits.remove(node, b";")
    elif node.type == "attribute_argument" and text_of(node).lstrip().lower().startswith("mandatory"):
        job.edits.remove(children(node, "simple_name")[0], b"DontShow")
    elif node.type == "script_parameter" and not children(node, "script_parameter_default"):
        kinds = (text_of(part)[1:-1].lower() for part in descendants(node) if part.type == "type_literal")
        job.wrap(node, "…" + _POWERSHELL_DEFAULTS.get(next(kinds, "").removesuffix("[]"), ""))
    elif job.stops(node):
        is_command = node.type == "command"
        job.edits.remove(
            node.children[0], b"__pass_over" if is_command or len(node.children) < 2 else b"$null="
        )


DIALECTS = {
    Language.RUBY: Dialect(
        ",",
        "(Rt__.side({0});…)",
        {
            Gate.TRUE: " Rt__.test({0},(…))",
            Gate.FALSE: " Rt__.test({0},(…))",
            Gate.LABEL: " Rt__.label({0},[…])",
            Gate.ROUND: " Rt__.round({0},(…))",
            Gate.LAST_ROUND: " !Rt__.round({0},!(…))",
            Gate.ITEMS: "Rt__.items((…))",
        },
        _ruby,
    ),
    Language.PHP: Dialect(
        ",",
        r"(\Rt__::side({0})??(…))",
        {
            Gate.TRUE: r"\Rt__::test({0},…)",
            Gate.FALSE: r"\Rt__::test({0},…)",
            Gate.LABEL: r" \Rt__::label({0},…)",
            Gate.ROUND: r"\Rt__::round({0},…)",
            Gate.ITEMS: r"\Rt__::items(…)",
        },
        _php,
    ),
    Language.PERL: Dialect(
        ",",
        "(Rt::side({0})||(…))",
        {
            Gate.TRUE: " Rt::test({0},scalar(…))",
            Gate.FALSE: " Rt::test({0},scalar(…))",
            Gate.ROUND: "Rt::round({0},scalar(…))",
            Gate.LAST_ROUND: "!Rt::round({0},!(…))",
            Gate.ITEMS: " Rt::items(…)",
        },
        _perl,
    ),
    Language.POWERSHELL: Dialect(
        " ",
        "$(__side {0};…)",
        {
            Gate.TRUE: "(__test {0} (…))",
            Gate.FALSE: "(__test {0} (…))",
            Gate.ROUND: "__round {0} (…)",
            Gate.LAST_ROUND: "-not(__round {0} (-not(…)))",
            Gate.ITEMS: "__items @(…)",
        },
        _powershell,
    ),
}
