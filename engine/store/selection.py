"""Finding texts by the names and conditions that users give."""

from collections import defaultdict
from collections.abc import Sequence
from fnmatch import fnmatchcase
from functools import cached_property

from engine.errors import CallError
from engine.text.document import TextInfo
from engine.text.folding import fold_forms, fold_text

_LISTED_MATCHES = 20


class Finder:
    def __init__(self, texts: list[TextInfo]) -> None:
        self.texts = texts

    @cached_property
    def _by_title(self) -> dict[str, list[TextInfo]]:
        return self._grouped([text.title for text in self.texts])

    @cached_property
    def _by_folded_title(self) -> dict[str, list[TextInfo]]:
        return self._grouped(fold_forms([text.title for text in self.texts]))

    @cached_property
    def _by_id(self) -> dict[str, list[TextInfo]]:
        return self._grouped([str(text.id) for text in self.texts])

    def _grouped(self, keys: list[str]) -> dict[str, list[TextInfo]]:
        groups = defaultdict(list)
        for key, text in zip(keys, self.texts, strict=True):
            groups[key].append(text)
        return groups

    def titled(self, title: str) -> list[TextInfo]:
        """Texts of exactly this title, or failing that, of this title in any script or case."""
        return self._by_title.get(title) or self._by_folded_title.get(fold_text(title), [])

    def named(self, name: str) -> list[TextInfo]:
        """The text with this title or id, or all that match this glob."""
        found = _at_most_one(name, self.titled(name)) or self._by_id.get(name.removeprefix("#"), [])
        if not found and name.startswith("@"):
            found = [text for text in self.texts if name[1:] in text.selections]
        if not found:
            glob = fold_text(name)
            groups = self._by_folded_title.items()
            found = [text for title, texts in groups if fnmatchcase(title, glob) for text in texts]
        if not found:
            raise CallError(f"No text is called {name}. `jianwen texts` lists those that have been imported.")
        return found

    def one(self, name: str) -> TextInfo:
        return _at_most_one(name, self.named(name))[0]

    def select(self, names: Sequence[str], conditions: Sequence[str] = ()) -> list[TextInfo]:
        """The named texts, or all, that meet the FIELD=VALUE conditions. Values of one field are alternatives."""
        texts = list({text.id: text for name in names for text in self.named(name)}.values()) if names else self.texts
        wanted = defaultdict(set)
        for field, value in map(split_label, conditions):
            wanted[field].add(fold_text(value))
        for field, values in wanted.items():
            folded = fold_forms([text.facts.get(field, "") for text in texts])
            texts = [text for text, value in zip(texts, folded, strict=True) if value in values]
        if conditions and not texts:
            fields = ", ".join(sorted({field for text in self.texts for field in text.labels})) or "none yet"
            raise CallError(f"No text has {' and '.join(conditions)}. Labels in this corpus: {fields}.")
        return texts

    def filter(self, query: str) -> list[TextInfo]:
        """Texts whose title or labels contain every word of the query. FIELD=PART looks in one label."""
        lines = [" ".join([t.title, *(f"{field}={value}" for field, value in t.facts.items())]) for t in self.texts]
        values = [" ".join([t.title, *t.labels.values()]) for t in self.texts]
        words = fold_text(query).split()
        folded = zip(self.texts, fold_forms(lines), fold_forms(values), strict=True)
        return [text for text, line, bare in folded if all(word in (line if "=" in word else bare) for word in words)]


def _at_most_one(name: str, found: list[TextInfo]) -> list[TextInfo]:
    if len(found) > 1:
        listed = "".join(f"\n  {text.id}  {text.title}  {text.source}" for text in found[:_LISTED_MATCHES])
        raise CallError(f"{name} matches {len(found)} texts. Give the id of the one you mean:{listed}")
    return found


def split_label(assignment: str) -> tuple[str, str]:
    # An input method in Chinese mode types the full-width sign.
    field, equals, value = assignment.replace("＝", "=").partition("=")
    if not equals or not field.strip():
        raise CallError(f"Write a label as FIELD=VALUE, such as author=荀況, not {assignment}.")
    return field.strip().casefold(), value.strip()
