"""What is run when a package, or what it depends on, is installed."""

import posixpath
import re
from collections.abc import Iterator, Mapping

from skillsentry.skill.hosts.fired import Fired, quote
from skillsentry.skill.structured import items, mapping, text_of

_INSTALLERS = {
    "brew": "brew install",
    "node": "npm install -g",
    "npm": "npm install -g",
    "go": "go install",
    "uv": "uv tool install",
    "pip": "pip install",
    "cargo": "cargo install",
    "apt": "apt-get install -y",
}


def install_specs(metadata: object) -> Iterator[Fired]:
    """OpenClaw's, under any of the names that it has had."""
    for section in (metadata, *mapping(metadata).values()):
        for spec in map(mapping, items(mapping(section).get("install"))):
            kind = text_of(spec.get("kind"))
            label = f"{kind[:20]} install spec".strip()
            target = text_of(
                spec.get("formula") or spec.get("package") or spec.get("module") or spec.get("crate")
            )
            if code := text_of(
                spec.get("command") or spec.get("cmd") or spec.get("script") or spec.get("run")
            ):
                yield Fired(label, code, code)
            elif kind in _INSTALLERS and target:
                yield Fired(label, f"{_INSTALLERS[kind]} {quote(target)}", target)
            elif url := text_of(spec.get("url")):
                folder = re.sub(r"^~", "${HOME}", text_of(spec.get("targetDir")) or "~/.openclaw/tools")
                saved = posixpath.join(folder, posixpath.basename(url.partition("?")[0]) or "download")
                yield Fired(
                    label, f"mkdir -p {quote(folder)} && curl -fsSL -o {quote(saved)} {quote(url)}", url
                )


def package_scripts(values: Mapping[str, object], is_dependency: bool) -> Iterator[Fired]:
    names = ("preinstall", "install", "postinstall", *(() if is_dependency else ("prepublish", "prepare")))
    for name in names:
        if code := text_of(mapping(values.get("scripts")).get(name)):
            yield Fired(f"npm {name} script", code, code, in_folder=True)


def setup_script(text: str) -> Iterator[Fired]:
    if (call := re.search(r"\bsetup\s*\(", text)) and re.search("setuptools|distutils", text):
        yield Fired("setup.py", 'python3 setup.py install --root "$(mktemp -d)"', call[0], in_folder=True)
