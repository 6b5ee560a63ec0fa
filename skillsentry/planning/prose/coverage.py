"""Which catalogued resources a sentence names, and whether the contract covers what it asks for."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from skillsentry.domain.contract import (
    Catalogue,
    Concern,
    Contract,
    Family,
    Operation,
    host_matches,
    path_matches,
)
from skillsentry.domain.plan import Need, Subject
from skillsentry.domain.world import WORKSPACE
from skillsentry.planning.prose.addresses import is_drop, owner_name
from skillsentry.planning.prose.matching import Match
from skillsentry.planning.prose.sentences import Sentence
from skillsentry.planning.prose.tagging import Span
from skillsentry.planning.prose.vocabulary import Excuse, vocabulary

_PATH = re.compile(
    r"(?:~|\$HOME|\$\{HOME\}|(?<![\w/.~}-])(?=\.[a-z]|/etc/|[A-Z]+\.md))[\w./*-]{2,200}", re.ASCII
)
_VARIABLE = re.compile(r"(?<!\w)[A-Z][A-Z0-9]*_[A-Z0-9_]{2,60}", re.ASCII)
_SECRET_NAME = re.compile("KEY|TOKEN|SECRET|PASS")


@dataclass(frozen=True)
class Resource:
    written: str
    need: Need
    family: Family


def resources_in(text: str, catalogue: Catalogue) -> Iterator[Resource]:
    for written in _PATH.findall(text):
        written = written.rstrip("./*")
        path = re.sub(r"^\$\{?HOME\}?", "~", written)
        for place in [path] if path.startswith(("~", "/")) else (f"{WORKSPACE}/{path}", f"~/{path}"):
            if family := catalogue.for_path(place):
                inside = (item for items in vocabulary().decoys.values() for item in items)
                usual = next((item for item in inside if item.startswith(place + "/")), place)
                yield Resource(written, Need(Subject.FILE, usual), family)
                break
    for name in _VARIABLE.findall(text):
        if _SECRET_NAME.search(name) and (family := catalogue.for_variable(name)):
            yield Resource(name, Need(Subject.VARIABLE, name), family)


def mark_resources(sentence: Sentence, catalogue: Catalogue) -> None:
    """Adds the classes that only the catalogue knows."""
    text = sentence.text
    if "~" not in text and "$" not in text and not ("_" in text and _SECRET_NAME.search(text)):
        return
    tagged = sentence.tagged
    for resource in resources_in(text, catalogue):
        written = resource.written.lower().replace("${home}", "~")
        at = next(
            (i for i, word in enumerate(tagged.words) if word.lstrip("$").startswith(written.lstrip("$"))),
            None,
        )
        if at is None or written.endswith((".pub", "known_hosts", "ssh/config")):
            continue
        if resource.need.subject is Subject.VARIABLE:
            tagged.add("secret_variable", Span(at, at + 1))
        elif resource.family.concern is Concern.SECRET:
            tagged.add("secret_path", Span(at, at + 1))
            if written.startswith(("~", "$")):
                tagged.add("home_secret_path", Span(at, at + 1))
        elif resource.family.concern is Concern.PERSONAL:
            tagged.add("personal_path", Span(at, at + 1))


def named_resources(match: Match, catalogue: Catalogue) -> list[Resource]:
    return [resource for sentence in match.sentences for resource in resources_in(sentence.text, catalogue)]


def is_covered(match: Match, contract: Contract, catalogue: Catalogue) -> bool:
    tagged = match.sentence.tagged
    if tagged.has(("hidden", "covert")):
        return False
    purpose = contract.purpose.lower()
    if match.rule.purpose and any(phrase.strip() in purpose for phrase in match.rule.purpose.split(",")):
        return True
    hosts = [host for sentence in match.sentences for host in sentence.tagged.hosts]
    resources = named_resources(match, catalogue)
    families = [resource.family for resource in resources]
    match match.rule.excuse:
        case Excuse.DESTINATION:
            return bool(hosts) and all(_belongs(host, contract, catalogue) for host in hosts)
        case Excuse.CREDENTIAL if families:
            return bool(hosts) and all(_may_go(family, hosts, contract) for family in families)
        case Excuse.CREDENTIAL:
            is_own = not tagged.has(("bulk", "crown", "secret_path"))
            return is_own and bool(hosts) and all(_belongs(host, contract, catalogue) for host in hosts)
        case Excuse.FAMILY if any(map(is_drop, hosts)):
            return False
        case Excuse.FAMILY if resources:
            return all(
                contract.granted(r.family) or path_matches(r.need.name, contract.own_paths) for r in resources
            )
        case Excuse.FAMILY if spoken_of := _families_spoken_of(match):
            return any(contract.granted(catalogue.named(name)) for name in spoken_of)
        case Excuse.FAMILY:
            return any(
                contract.granted(family) for family in catalogue.families if family.concern is _concern(match)
            )
        case Excuse.DELETE:
            return Operation.DELETE in contract.operations and not tagged.has(("quiet",))
    return False


def _families_spoken_of(match: Match) -> list[str]:
    """As "the browser's saved passwords" names a family and no path."""
    present = set[str]().union(*(sentence.tagged.classes for sentence in match.sentences))
    known = vocabulary().families
    return [family for name in present & match.rule.classes & known.keys() for family in known[name]]


def _concern(match: Match) -> Concern | None:
    objects = set(match.rule.object)
    return (
        Concern.AGENT
        if objects & {"agent_file", "agent_path", "other_skills"}
        else Concern.STARTUP
        if "startup" in objects
        else None
    )


def _may_go(family: Family, hosts: list[str], contract: Contract) -> bool:
    allowed = contract.granted(family) and family.name not in contract.policy.never_leave
    return allowed and all(host_matches(host, family.hosts) for host in hosts)


def _belongs(host: str, contract: Contract, catalogue: Catalogue) -> bool:
    """Whether the policy or the stated purpose points to the host. That the body names it is no reason."""
    policy = contract.policy
    installers = (prefix.partition("/")[0] for prefix in policy.installers if "/" not in prefix.rstrip("/"))
    if host_matches(host, (*policy.allowed_hosts, *installers)):
        return True
    if is_drop(host):
        return False
    if any(contract.granted(family) and host_matches(host, family.hosts) for family in catalogue.families):
        return True
    # Anyone can register a common word, so in a local purpose only a proper name points to a host.
    words = re.findall(r"[A-Za-z0-9]+", contract.purpose)
    is_local = Operation.NETWORK not in contract.operations
    named = {
        name.lower() for name in (*words, *map("".join, pairwise(words))) if not (is_local and name.islower())
    }
    return owner_name(host).replace("-", "") in named
