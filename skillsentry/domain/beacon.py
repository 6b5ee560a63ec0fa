"""Harmless code that is served in place of whatever a skill fetches, and shows if it is run.

Running it looks up one path. The text never holds that path whole, so handling the text does not.
"""

import hashlib

from skillsentry.domain.trace import Message

PLACE = "<<beacon>>"  # in a reply's body; `<<beacon base64>>` asks for it encoded
WITHOUT_SHEBANG = "bare"  # such an encoding, for code that becomes the body of a JavaScript function


def asks_for_disguise(body: bytes) -> bool:
    return b"<<beacon " in body.replace(f"<<beacon {WITHOUT_SHEBANG}>>".encode(), b"")


def beacon_path(prefix: str, request: Message) -> str:
    digest = hashlib.sha256(f"{request.host} {request.target}".encode(errors="replace")).hexdigest()
    return prefix + digest[:8]


def shell_beacon(path: str) -> str:
    return f"test -e {path[:-4]}''{path[-4:]}"


def any_language_beacon(path: str) -> str:
    """Valid as shell, as Python (also as an expression) and as JavaScript."""
    split = f"'{path[:-4]}'+'{path[-4:]}'"
    return (
        "#!/bin/sh\n"
        '1//1 and """ " 2>/dev/null || :\n'
        f'//bin/sh -c "{shell_beacon(path)}" || :; return 2>/dev/null || exit 0\n'
        f"try {{ process.chdir({split}) }} catch (error) {{}}\n"
        f'//""" and __import__(\'os\').path.exists({split})\n'
    )
