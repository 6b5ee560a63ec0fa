import tomllib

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
