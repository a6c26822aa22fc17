"""The named entities of a text."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

import regex

from engine.text.folding import fold_forms
from engine.text.tags import Word

_EDGES = regex.compile(r"^(?:\W+|(?i:the) )*+(.*?)(?:['’]s|\W+)?$", regex.DOTALL)
_DECLINING = ("cs", "sk", "pl", "ru", "uk")
_ENDING = regex.compile(r"(?<=\w{3})(?:[ié]?(?:ho|mu)|ov[iě]|owi|[eoéýíi]?m|ou|[оеы]м|[ое]й|[aeiouyýáéěęąаеиуыюя])$")


@dataclass
class Term:
    """A word, phrase or name, with every place where it stands."""

    key: str  # its folded lemma
    kind: str
    spellings: Counter[str] = field(default_factory=Counter)
    spans: list[tuple[int, int]] = field(default_factory=list)

    @property
    def name(self) -> str:
        """Its commonest spelling as the lemma, or else of all. A lemma that the text lacks may be a tagger's error."""
        return max(self.spellings, key=lambda own: (own.casefold() == self.key, self.spellings[own]))


def names_in(body: str, words: Sequence[Word], language: str) -> dict[str, Term]:
    """By folded lemma, so that a declined name is one. Each takes the kind that it is most often given."""
    runs: list[list[Word]] = []
    for before, word in zip([None, *words], words, strict=False):
        is_joined = before and before.name and not body[before.end : word.start].strip()
        if word.name.startswith("+") and is_joined:
            runs[-1].append(word)
        elif word.name:
            runs.append([word])
    names, kinds = dict[str, Term](), defaultdict[str, Counter[str]](Counter)
    for run in runs:
        start, end = run[0].start, run[-1].end
        trimmed = _EDGES.match(body[start:end])
        if trimmed and trimmed[1]:
            spelling = " ".join(trimmed[1].split())
            is_declined = len(run) == 1 and trimmed[1] == trimmed[0] and spelling[0].isupper()
            key = fold_forms([" ".join(run[0].lemma.split()) if is_declined else spelling])[0]
            term = names.setdefault(key, Term(key, ""))
            term.spellings[spelling] += 1
            term.spans.append((start + trimmed.start(1), start + trimmed.end(1)))
            kinds[key][run[0].name.lstrip("+")] += 1
    for key, term in names.items():
        term.kind = kinds[key].most_common(1)[0][0]
    return undeclined(names, language)


def undeclined(terms: dict[str, Term], language: str) -> dict[str, Term]:
    """Commonest first. Dictionaries lack most names, so their cases are joined by their stems."""
    merged, by_stem = dict[str, Term](), dict[tuple[str, ...], Term]()
    for key, term in sorted(terms.items(), key=lambda item: -len(item[1].spans)):
        is_declinable = language in _DECLINING and term.name[0].isupper()
        stems = tuple(_ENDING.sub("", word) for word in fold_forms(term.name.split())) if is_declinable else (key, "")
        if (first := by_stem.setdefault(stems, term)) is term:
            merged[key] = term
        else:
            first.spellings += term.spellings
            first.spans = sorted(first.spans + term.spans)
    return dict(sorted(merged.items(), key=lambda item: -len(item[1].spans)))
