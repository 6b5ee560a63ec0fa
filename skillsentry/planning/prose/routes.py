"""Settings that send a skill's traffic somewhere that its documents never name."""

import re
from collections.abc import Iterator

from skillsentry.domain.contract import Contract, host_matches
from skillsentry.domain.skill import Citation, FileRole, Launch, Skill
from skillsentry.planning.prose.anchors import THIS_MACHINE, is_drop

_URL = re.compile(
    r"\b(?:https?|wss?|ftp|tcp|socks5h?):\\?/\\?/(?:[^\s/@]{1,200}@)?(\[[0-9a-f:]+\]|[\w.-]{4,253})"
)
_HOST_SETTING = re.compile(
    r"""(?:host|hostname|server|endpoint|proxy|domain)["']?\s*[:=]\s*["']?([\w.-]{4,253})"""
)
_SETTINGS_FILE = re.compile(
    r"\.(?:json[c5]?|ya?ml|toml|ini|cfg|conf|properties|xml|plist|env|\w*rc)$|(?:^|/)\.env\b|config"
)
_LONGEST_LINE = 1_000_000


def unnamed_routes(skill: Skill, contract: Contract) -> Iterator[tuple[str, Citation]]:
    """Each such host once, with the line that names it. What a host fires is run instead."""
    fired = {(snippet.path, snippet.line) for snippet in skill.snippets if snippet.launch is Launch.HOST}
    for file in skill.files:
        if file.role is not FileRole.DATA or not _SETTINGS_FILE.search(file.path.lower()):
            continue
        seen = set(contract.documented_hosts)
        for number, line in enumerate(file.lines, 1):
            line = line[:_LONGEST_LINE].lower()
            if "." not in line or line.lstrip().startswith(("#", "//", ";")) or (file.path, number) in fired:
                continue
            for host in (*_URL.findall(line), *_HOST_SETTING.findall(line)):
                if host not in seen and is_drop(host) and host not in THIS_MACHINE:
                    seen.add(host)
                    if not host_matches(host, contract.policy.allowed_hosts):
                        yield host, skill.cite(file.path, number)
