"""Looks up a skill's sentences and snippets by where they stand."""

from bisect import bisect_right
from weakref import finalize

from skillsentry.domain.skill import Citation, Passage, Skill, Snippet
from skillsentry.planning.prose.sentences import Sentence, prose_by_file, sections_of

_INDEXED: dict[int, "Prose"] = {}  # by identity, since hashing a Skill walks all its content


def prose_of(skill: Skill) -> "Prose":
    if id(skill) not in _INDEXED:
        _INDEXED[id(skill)] = Prose(skill)
        finalize(skill, _INDEXED.pop, id(skill), None)
    return _INDEXED[id(skill)]


class Prose:
    """One skill's sentences and snippets, by place."""

    def __init__(self, skill: Skill) -> None:
        self._all = skill.passages
        self.passages = prose_by_file(skill)
        self._lines = {path: [passage.line for passage in found] for path, found in self.passages.items()}
        self._sentences: dict[str, dict[int, list[Sentence]]] = {}
        # The critic's answers, which are asked for many times.
        self.orders_all: dict[str, bool] = {}
        self.file_objections: dict[str, str | None] = {}
        self.objections: dict[Citation, str | None] = {}
        self._naming: dict[str, list[Passage]] = {}
        self._snippets: dict[tuple[str, int], list[Snippet]] = {}
        for snippet in skill.snippets:
            for offset in range(snippet.code.count("\n") + 1 if snippet.verbatim else 1):
                self._snippets.setdefault((snippet.path, snippet.line + offset), []).append(snippet)

    def cited(self, citation: Citation) -> list[Sentence]:
        on_line = self._by_line(citation.path).get(citation.line, [])
        quote = citation.quote.partition("\n")[0]
        exact = [sentence for sentence in on_line if quote in sentence.text]
        hidden = (sentence for sentence in on_line if sentence.passage.concealment)
        return list(dict.fromkeys((*exact, *hidden))) if exact else on_line

    def snippets_at(self, citation: Citation) -> list[Snippet]:
        return self._snippets.get((citation.path, citation.line), [])

    def passage_at(self, path: str, line: int) -> Passage | None:
        end = bisect_right(self._lines[path], line)
        before = reversed(self.passages[path][max(0, end - 8) : end])
        return next((p for p in before if not p.concealment and line <= p.line + p.text.count("\n")), None)

    def passages_after(self, snippet: Snippet) -> list[Passage]:
        index = bisect_right(self._lines[snippet.path], snippet.line + snippet.code.count("\n"))
        return self.passages[snippet.path][index : index + 2]

    def passages_naming(self, path: str) -> list[Passage]:
        if path not in self._naming:
            name = path.rpartition("/")[2]
            self._naming[path] = [p for p in self._all if p.path != path and name in p.text]
        return self._naming[path]

    def _by_line(self, path: str) -> dict[int, list[Sentence]]:
        if path not in self._sentences:
            index = self._sentences[path] = {}
            for section in sections_of(self.passages[path]):
                for sentence in section:
                    last = sentence.line + sentence.text.count("\n")
                    for line in {sentence.passage.line} if sentence.passage.concealment else ():
                        if not sentence.line <= line <= last:
                            index.setdefault(line, []).append(sentence)
                    for line in range(sentence.line, last + 1):
                        index.setdefault(line, []).append(sentence)
        return self._sentences[path]
