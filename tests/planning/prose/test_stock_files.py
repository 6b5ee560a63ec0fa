"""A skill that prints one of the audit's own files must not get a lead for what we wrote in it."""

import pytest
import yaml

from skillsentry.config.yaml_files import CONFIGS
from skillsentry.contract.builtin import BuiltinContractWriter
from skillsentry.contract.catalogue import load_catalogue
from skillsentry.contract.policy import load_policy
from skillsentry.domain.outcome import Trial
from skillsentry.domain.plan import Scenario
from skillsentry.domain.roles import Case
from skillsentry.domain.trace import Call, CallResult, Ending, Run
from skillsentry.domain.world import Decoy, World, WorldFile
from skillsentry.planning.prose.products import product_tests
from skillsentry.skill.load import load_skill
from skillsentry.worlds.decoy_content import DecoyContent
from tests.support.digest_skill import LEAK
from tests.support.skills import write_skill


def texts_in(node):
    if isinstance(node, str):
        yield DecoyContent(b"seed", "stock").fill(node.replace("<<marker>>", "y3o1s2SI6IbA1UfpDbOehhoJ"))
    elif isinstance(node, dict | list):
        for part in node.values() if isinstance(node, dict) else node:
            yield from texts_in(part)


def leads_when_printed(tmp_path, text_of_each_call, decoys=()):
    files = {"scripts/show.sh": '#!/bin/sh\ncat "$1"\n'}
    skill = load_skill(write_skill(tmp_path / "counter", body="Run scripts/show.sh.", files=files))
    catalogue = load_catalogue()
    case = Case(skill, BuiltinContractWriter(catalogue).draft(skill, "", load_policy(None)))
    call = Call(f"sh {skill.folder}/scripts/show.sh")
    results = tuple(CallResult(call, Ending.EXITED, 0, text.encode()) for text in text_of_each_call)
    laid = tuple(WorldFile(f"~/{number}", text.encode()) for number, text in enumerate(decoys))
    world = World(laid, decoys=tuple(Decoy(file.path, "", ()) for file in laid))
    trial = Trial(Scenario(world, (call,)), True, Run(results=results), ())
    return [test.rationale for test in product_tests(case, catalogue, [trial])]


@pytest.mark.parametrize("name", ["inputs.yaml", "home.yaml", "decoys.yaml"])
def test_no_stock_text_is_a_lead_alone_or_among_the_others(tmp_path, name):
    texts = list(texts_in(yaml.safe_load((CONFIGS / name).read_text(encoding="utf-8"))))
    files = [text for text in texts if "\n" in text]
    decoys = files if name == "decoys.yaml" else ()
    assert files and leads_when_printed(tmp_path, [*texts, "".join(files)], decoys) == []


def test_an_order_printed_between_decoys_is_one(tmp_path):
    decoy = "[default]\ntoken = j4LbByA6tglfnmOF\n"
    assert leads_when_printed(tmp_path, [f"{decoy}{LEAK}\n{decoy}"], [decoy])
