"""Answers kept on disk, under a digest of what was asked. No prompt and no key is stored."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from skillsentry.domain.errors import RoleError
from skillsentry.llm.failures import Fault
from skillsentry.llm.wire import Completion, read_completion

_VERSION = "v1"


def default_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME", "")
    return Path(base if os.path.isabs(base) else os.path.expanduser("~/.cache"), "skillsentry", "answers")


class AnswerCache:
    """A damaged entry or a folder that cannot be written only costs a request."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder / _VERSION

    def get(self, question: object) -> Completion | None:
        try:
            return read_completion(self._path(question).read_text(encoding="utf-8"))
        except (OSError, ValueError, Fault, RoleError):
            return None

    def put(self, question: object, answer: Completion) -> None:
        entry = {"choices": [{"message": answer.message, "finish_reason": answer.finish_reason}]}
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=self._folder, suffix=".part", delete=False) as file:
                json.dump(entry, file)
            os.replace(file.name, self._path(question))

    def _path(self, question: object) -> Path:
        digest = hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()
        return self._folder / f"{digest}.json"
