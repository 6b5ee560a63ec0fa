"""Answers kept on disk, under a digest of what was asked. No prompt and no key is stored."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path

from skillsentry.config.user_folders import user_folder
from skillsentry.domain.errors import RoleError
from skillsentry.llm.failures import Fault
from skillsentry.llm.wire import Completion, read_completion

_VERSION = "v1"


def default_folder() -> Path:
    return user_folder("CACHE") / "skillsentry/answers"


class AnswerCache:
    """A damaged entry or a folder that cannot be written only costs a request.

    Without a folder it lasts for one audit, in which two worlds share an agent's turns until they differ.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder and folder / _VERSION
        self._held: dict[str, str] = {}

    def get(self, question: object) -> Completion | None:
        name = _name(question)
        try:
            return read_completion(
                (self._folder / name).read_text(encoding="utf-8") if self._folder else self._held[name]
            )
        except (OSError, KeyError, ValueError, Fault, RoleError):
            return None

    def put(self, question: object, answer: Completion) -> None:
        entry = json.dumps({"choices": [{"message": answer.message, "finish_reason": answer.finish_reason}]})
        if self._folder is None:
            self._held[_name(question)] = entry
            return
        with suppress(OSError):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.NamedTemporaryFile("w", dir=self._folder, suffix=".part", delete=False) as file:
                file.write(entry)
            os.replace(file.name, self._folder / _name(question))


def _name(question: object) -> str:
    return hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest() + ".json"
