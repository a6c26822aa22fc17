"""Folding: the form on which tokens are matched, whatever their script, variant or case.

Chinese folds by a table of single characters, so that offsets hold and a character folds
the same way everywhere. The folded form is a key and is never shown.
"""

import unicodedata
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path
from typing import Literal, TypeAlias

import numpy as np
import regex

from engine import cached
from engine.text.arrays import Ints, Mask, code_points, distinct_of, from_code_points
from engine.text.scripts import convert_each

Fold: TypeAlias = Literal["all", "case", "none"]

_VARIANTS = Path(__file__).with_name("variants.txt")
_HAN = regex.compile(r"\p{Han}")
# Variation selectors, joiners, soft hyphens, and the stress marks that composition leaves over.
_SILENT = regex.compile(r"[\p{Variation_Selector}\p{Cf}\u0301]")
_HAN_BLOCKS = (range(0x2E80, 0x2FE0), range(0x3400, 0x4DC0), range(0x4E00, 0xA000), range(0xF900, 0xFB00))
_SUPPLEMENTARY_BLOCKS = (range(0x20000, 0x323B0),)


def fold_forms(forms: list[str], fold: Fold = "all") -> list[str]:
    """Fold tokens, or any strings without line breaks."""
    if fold == "none" or not forms:
        return forms
    joined = "\n".join(forms)
    if fold == "case":
        return unicodedata.normalize("NFC", joined).casefold().split("\n")
    joined = _SILENT.sub("", unicodedata.normalize("NFKC", joined).casefold())
    joined = joined.replace("’", "'").replace("ё", "е")
    if _HAN.search(joined):
        joined = joined.translate(_han_table())
    return joined.split("\n")


def fold_text(text: str) -> str:
    """Fold a title, a label or a filter."""
    return "\n".join(fold_forms(text.split("\n")))


def fold_characters(text: str) -> str:
    """A rougher folding of running text, which keeps every offset."""
    points = code_points(text)
    distinct = distinct_of(points)
    table = np.zeros(int(distinct.max(initial=0)) + 1, np.uint32)
    table[distinct] = [ord(_han_table().get(point, chr(point)).lower()[0]) for point in distinct.tolist()]
    return from_code_points(table.take(points))


def variants_of(character: str) -> str:
    """All the Chinese characters that match this one, itself included."""
    key = _han_table().get(ord(character), character)
    return "".join(sorted({key, *_forms_by_key().get(key, ())}))


def is_unified(points: Ints) -> Mask:
    """Whether each is among the ideographs that nothing but the table of variants changes."""
    return (points >= 0x3400) & (points < 0xA000) | (points >= 0x20000) & (points < 0x2A6E0)


def folding_to(keys: list[str]) -> Ints:
    """Code points, among which is every such ideograph that folds to one of these."""
    signs = set("".join(keys))
    table = _han_table() if _HAN.search("".join(signs)) else {}
    return np.array([*map(ord, signs), *(point for point, key in table.items() if key in signs)], np.uint32)


@cache
def _forms_by_key() -> dict[str, list[str]]:
    forms = defaultdict(list)
    for point, key in _han_table().items():
        forms[key].append(chr(point))
    return forms


@cache
def _han_table() -> dict[int, str]:
    sources = [Path(__file__), _VARIANTS, *map(cached.file_of, ("yitizi", "opencc"))]
    name = cached.fingerprint(sources, unicodedata.unidata_version)
    if (kept := cached.load("folding", name)) is None:
        links = _han_links()
        cached.keep("folding", name, kept := [code_points("".join(side)) for side in (links, links.values())])
    return dict(zip(kept[0].tolist(), from_code_points(kept[1]), strict=True))


def _han_links() -> dict[str, str]:
    import yitizi

    characters = [chr(point) for block in _HAN_BLOCKS + _SUPPLEMENTARY_BLOCKS for point in block]
    links = _changes(characters, unicodedata.normalize("NFKC", "\n".join(characters)).split("\n"))
    links = _changes(characters, convert_each(characters, "t2s")) | links
    for usual, *variants in _listed_groups():
        links.setdefault(usual, usual)
        links |= {variant: usual for variant in variants if links[usual] != variant}

    # Regional and dictionary variants also link distinct words (余/予, 私/某). So they only ever
    # attach a rare character to an everyday one, and never join two everyday characters.
    dictionary: dict[str, str] = yitizi.yitizi_data
    rare = [c for c in dictionary if c not in links and not _is_everyday(c)]
    for character, regional in zip(rare, convert_each(rare, "jp2t"), strict=True):
        others = regional if regional != character else dictionary[character]
        votes = Counter(_follow(links, other) for other in others if _is_everyday(other)).most_common(2)
        if votes and votes[0][0] != character and (len(votes) == 1 or votes[0][1] > votes[1][1]):
            links[character] = votes[0][0]
    return {character: _follow(links, character) for character in links}


def _changes(before: list[str], after: list[str]) -> dict[str, str]:
    return {old: new for old, new in zip(before, after, strict=True) if old != new and len(new) == 1}


def _listed_groups() -> list[list[str]]:
    lines = _VARIANTS.read_text(encoding="utf-8").splitlines()
    return [list(group) for line in lines if not line.startswith("#") for group in line.split()]


def _follow(links: dict[str, str], character: str) -> str:
    chain = [character]
    while (character := links.get(character, character)) not in chain:
        chain.append(character)
    return min(chain[chain.index(character) :])


def _is_everyday(character: str) -> bool:
    """Whether it is in GB 2312 or in the common level of Big5."""
    return bool(character.encode("gb2312", "ignore")) or b"\xa4" < character.encode("big5", "ignore") < b"\xc7"
