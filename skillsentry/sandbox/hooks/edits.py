"""Changes to source text that leave every line on its number."""

from collections.abc import Iterator

from tree_sitter import Node


class Edits:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._edits: list[tuple[int, int, int, bytes]] = []

    def replace(self, start: int, end: int, text: bytes = b" ") -> None:
        self._edits.append(
            (start, 1 + len(self._edits), end, text + b"\n" * self._source.count(b"\n", start, end))
        )

    def remove(self, node: Node, text: bytes = b" ") -> None:
        self.replace(node.start_byte, node.end_byte, text)

    def insert(self, position: int, text: bytes) -> None:
        self.replace(position, position, text)

    def wrap(self, node: Node, opening: bytes, closing: bytes) -> None:
        """Outer nodes must be wrapped before inner ones."""
        self.enclose(node.start_byte, node.end_byte, opening, closing)

    def enclose(self, start: int, end: int, opening: bytes, closing: bytes) -> None:
        self.insert(start, opening)
        self._edits.append((end, -len(self._edits), end, closing))

    def apply(self) -> bytes:
        pieces, position = [], 0
        for start, _, end, text in sorted(self._edits):
            pieces += [self._source[position:start], text]
            position = max(position, end)
        return b"".join([*pieces, self._source[position:]])


def walk(root: Node, pruned: set[int] | None = None) -> Iterator[Node]:
    """Parents first. The caller adds a node's id to `pruned` to pass over what is inside it."""
    waiting = [root]
    while waiting:
        node = waiting.pop()
        yield node
        if not pruned or node.id not in pruned:
            waiting.extend(reversed(node.children))


def text_of(node: Node | None) -> bytes:
    return (node.text if node else None) or b""
