"""Counting the wording of all the texts of a run, carrying on from an earlier count where there is one.

Texts are counted in the order of their import, and guests last. So a count that was kept is the beginning of the count
for the same texts and some new ones, and the result is the same with it as without.
"""

from collections.abc import Callable

from engine import cached
from engine.reuse.detection.blocks import BlockReader
from engine.reuse.detection.rarity import Rarity
from engine.store.corpus import Corpus
from engine.store.parts import code_files, states_of
from engine.text.arrays import code_points, from_code_points
from engine.text.document import Shelf, TextInfo
from engine.text.stream import blocks
from engine.text.tokens import Forms

# In tokens: of a corpus, and of what has been added to it since its count was kept.
WORTH_KEEPING, WORTH_UPDATING = 10_000_000, 2_000_000

_KIND = "rarity"


def count_wording(
    shelf: Shelf, reader: BlockReader, texts: list[TextInfo], block_tokens: int, advance: Callable[[float], None]
) -> Rarity:
    """The reader must be new, as the counts go by its numbering."""
    total = _tokens(texts)
    rarity, done = Rarity(total), 0
    stored = sorted((text for text in texts if text.id > 0), key=lambda text: text.id)

    def count(part: list[TextInfo]) -> None:
        nonlocal done
        for group in blocks(part, block_tokens):
            advance(done / total)
            rarity.count(reader.read(group))
            done += _tokens(group)

    if type(shelf) is Corpus and _tokens(stored) >= WORTH_KEEPING:
        states, code, sizes = states_of(shelf, stored), code_files(), (len(rarity.bigrams), len(rarity.runs))

        def name_for(number: int) -> str:
            return f"{number}-{cached.fingerprint(code, sizes, states[:number])}"

        numbers = {int(head) for name in cached.names(_KIND) if (head := name.partition("-")[0]).isdecimal()}
        known = next((n for n in sorted(numbers, reverse=True) if _restore(name_for(n), reader, rarity)), 0)
        done = _tokens(stored[:known])
        count(stored[known:])
        if _tokens(stored[known:]) >= WORTH_UPDATING:
            forms = code_points("\n".join(reader.lexicon.forms))
            cached.keep(_KIND, name_for(len(stored)), [forms, rarity.unigrams, rarity.bigrams, rarity.runs])
    else:
        count(stored)
    count([text for text in texts if text.id < 0])
    return rarity


def _restore(name: str, reader: BlockReader, rarity: Rarity) -> bool:
    if kept := cached.load(_KIND, name):
        forms, rarity.unigrams, rarity.bigrams, rarity.runs = kept
        reader.lexicon.number([Forms("", from_code_points(forms).split("\n"))])
    return bool(kept)


def _tokens(texts: list[TextInfo]) -> int:
    return sum(text.tokens for text in texts)
