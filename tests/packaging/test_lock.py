import ast
import sys
import tomllib
from importlib.metadata import packages_distributions

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.support.command import ROOT


def test_the_lock_pins_every_requirement_and_names_no_index():
    lines = [line for line in (ROOT / "requirements.lock").read_text().splitlines() if line[:1] != "#"]
    pins = [Requirement(line) for line in lines]  # an index option would not parse
    versions = {canonicalize_name(pin.name): str(pin.specifier).removeprefix("==") for pin in pins}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for group in (project["dependencies"], *project["optional-dependencies"].values()):
        for wanted in map(Requirement, group):
            version = versions.get(canonicalize_name(wanted.name))
            assert version and version in wanted.specifier, f"{wanted} is not locked: run scripts/lock.sh"


def test_every_imported_package_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = (*project["dependencies"], *project["optional-dependencies"]["cluster"])
    declared = {canonicalize_name(Requirement(line).name) for line in wanted}
    sources = (path for path in (ROOT / "skillsentry").rglob("*.py") if "payload" not in path.parts)
    imported = set()
    for node in (node for path in sources for node in ast.walk(ast.parse(path.read_bytes()))):
        if isinstance(node, ast.Import):
            imported.update(alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imported.add(node.module.partition(".")[0])
    providers = packages_distributions()
    outside = imported - sys.stdlib_module_names - {"skillsentry"}
    assert {name for name in outside if declared.isdisjoint(map(canonicalize_name, providers[name]))} == set()
