"""Lets a file or a folder be there when the script looks for it, for one try."""

from __future__ import annotations

import contextlib
import os
import shutil
from typing import Any

from _runtime.exercise.choices import Choices

_CONTENT = {".json": "{}", ".jsonl": "{}\n", ".xml": "<a/>"}
_TEXT = "name,value\n1,2\n"


class Files:
    def __init__(self, choices: Choices) -> None:
        self._choices = choices
        self._made: list[str] = []
        self._known: set[str] = set()

    def wanted(self, site: str, given: Any, use: str) -> None:
        """`use` is `look`, `list` or `make`."""
        if not isinstance(given, (str, os.PathLike)) or not str(given):
            return
        path = os.path.abspath(given)
        if use + path in self._known or not path.startswith(("/home/", "/tmp/")):
            return
        self._known.add(use + path)
        with contextlib.suppress(OSError, ValueError):
            if not os.path.lexists(path):
                self._supply(site, path, use)
            if use == "list" and (name := self._choices.word(f"member at {site}", "")) and "/" not in name:
                self._supply(site, os.path.join(path, name), "member")

    def _supply(self, site: str, path: str, use: str) -> None:
        if use == "make":
            self._made.append(path)
            return
        name = os.path.basename(path)
        is_ours = name.startswith("input.") or use == "member"
        kinds = (
            ("file", "", "folder")
            if is_ours
            else ("", "folder", "file")
            if use == "list"
            else ("", "file", "folder")
        )
        key = f"{site} {'' if path.startswith('/tmp/') else name}"
        if os.path.lexists(path) or not (kind := self._choices.pick(f"file at {key}", kinds)):
            return
        top = path
        while not os.path.lexists(os.path.dirname(top)):
            top = os.path.dirname(top)
        self._made.append(top)
        os.makedirs(path if kind == "folder" else os.path.dirname(path), exist_ok=True)
        if kind == "file":
            with open(path, "w") as file:
                file.write(
                    self._choices.word(f"text at {key}", _CONTENT.get(os.path.splitext(path)[1], _TEXT))
                )

    def put_back(self) -> None:
        """So that a try does not depend on those before it."""
        for path in self._made:
            with contextlib.suppress(OSError, ValueError):
                shutil.rmtree(path) if os.path.isdir(path) else os.remove(path)
        self._made, self._known = [], set()
