"""The variables and files with which the box traces these languages, or forces them."""

import hashlib
from dataclasses import dataclass, field
from functools import lru_cache

from skillsentry.analysis.outlines.outline import outline_of
from skillsentry.analysis.outlines.php import INCLUDES
from skillsentry.analysis.syntax.sitter import line_of, parts, text_of
from skillsentry.domain.skill import Language
from skillsentry.domain.statements import ParseError
from skillsentry.domain.world import SKILLS_FOLDER, STEPS_FOLDER, World, WorldFile
from skillsentry.sandbox.hooks.edits import Edits
from skillsentry.sandbox.hooks.languages import make
from skillsentry.sandbox.hooks.languages.dialects import DIALECTS
from skillsentry.sandbox.hooks.languages.rewriting import Rewriter
from skillsentry.sandbox.hooks.programs import MOUNT, POWERSHELL, SETTINGS
from skillsentry.sandbox.hooks.scripts import classified_files

_LARGEST = 300_000  # characters; the statements of a larger file stay missed
_VARIABLES = {
    Language.RUBY: {"RUBYOPT": f"-r{MOUNT}/ruby/start"},
    Language.PHP: {"PHP_INI_SCAN_DIR": f":{MOUNT}/php"},
    Language.PERL: {"PERL5OPT": f"-I{MOUNT}/perl -MRt"},
}


@dataclass
class LanguageSetup:
    variables: dict[str, str] = field(default_factory=dict)
    files: list[WorldFile] = field(default_factory=list)
    replaced: list[WorldFile] = field(default_factory=list)  # a forced form takes its script's place


def language_setup(world: World) -> LanguageSetup:
    setup, makefiles, passes = LanguageSetup(), dict[str, str](), 2
    for path, script in classified_files(world):
        language, code = script.language, script.text or ""
        if language is None or not language.is_only_run or len(code) > _LARGEST:
            continue
        setup.variables |= _VARIABLES.get(language, {})
        if language is Language.MAKE:
            makefiles[path] = code
        if world.forced:
            data, wanted = _forced(code, language, path)
            setup.replaced += [WorldFile(path, data, 0o755)] if data else []
            passes = max(passes, wanted)
        elif language is Language.PHP and (data := _traced_php(code)):
            setup.files.append(WorldFile(f"{SETTINGS}/cache/{hashlib.sha256(script.data).hexdigest()}", data))
    if setup.variables or POWERSHELL & {program.name for program in world.programs}:
        setup.variables["RUNTIME_ROOTS"] = ":".join(
            world.absolute(f) + "/" for f in (SKILLS_FOLDER, STEPS_FOLDER)
        )
    if world.forced and "RUNTIME_ROOTS" in setup.variables:
        setup.variables["RUNTIME_ROUNDS"] = str(passes)
    if makefiles:
        setup.files.append(WorldFile(f"{SETTINGS}/recipes.sh", make.recipe_table(makefiles)))
        setup.variables |= {} if world.forced else {"MAKEFILES": f"{MOUNT}/make/start.mk"}
    return setup


@lru_cache(maxsize=256)
def _forced(code: str, language: Language, path: str) -> tuple[bytes, int]:
    """The code and how many passes it wants. Without it, the statements stay missed."""
    if language is Language.MAKE:
        return make.forced(code, path), 0
    try:
        rewriter = Rewriter(outline_of(code, language), DIALECTS[language], code, path)
        return rewriter.run(), rewriter.passes
    except (ParseError, RecursionError, LookupError):
        return b"", 0


@lru_cache(maxsize=256)
def _traced_php(code: str) -> bytes:
    """PHP has no tracing of its own, so it loads a copy that has a call in front of each statement."""
    try:
        outline = outline_of(code, Language.PHP)
    except ParseError:
        return b""
    edits = Edits(code.encode(errors="replace"))
    for node in outline.nodes:
        if node in outline.statements and not text_of(node.prev_sibling).endswith("<?="):
            edits.wrap(node, rb"{\Rt__::line(%d);" % line_of(node), b";}")
        elif node.type in INCLUDES:
            edits.wrap(parts(node)[0], rb" \Rt__::open(", b")")
    return edits.apply()
