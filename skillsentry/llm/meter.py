"""Counts tokens by role, and holds an audit to its budget."""

import json
import threading
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from skillsentry.domain.outcome import RoleUsage
from skillsentry.llm.failures import BudgetSpent

BYTES_A_TOKEN = 4


def estimated_tokens(content: object) -> int:
    """For use before a request, and after one whose server reports no usage."""
    text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False)
    return -(-len(text.encode(errors="replace")) // BYTES_A_TOKEN)


class Meter:
    def __init__(self, budget: int | None = None) -> None:
        self._budget = budget
        self._committed = 0  # tokens spent, and those of requests under way
        self._counts: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        self._lock = threading.Lock()

    @contextmanager
    def reserved(self, tokens: int) -> Iterator[None]:
        with self._lock:
            if self._budget is not None and self._committed + tokens > self._budget:
                raise BudgetSpent(f"The budget of {self._budget:,} tokens is spent; raise `token_budget`.")
            self._committed += tokens
        try:
            yield
        finally:
            with self._lock:
                self._committed -= tokens

    def add(self, role: str, model: str, **counts: int) -> None:
        """`counts` are fields of RoleUsage."""
        with self._lock:
            self._counts[role, model].update(counts)
            self._committed += counts.get("input_tokens", 0) + counts.get("output_tokens", 0)

    def usage(self) -> tuple[RoleUsage, ...]:
        with self._lock:
            return tuple(RoleUsage(role, model, **counts) for (role, model), counts in self._counts.items())
