"""Plain search against regular expressions over the files, and against the search of a stream."""

import random
import re

import numpy as np
import pytest

from engine.counts.finding import find
from engine.counts.phrases import hits_in, wanted_tokens
from engine.counts.query import Query
from engine.text.folding import fold_forms, folding_to, is_unified
from engine.text.lexicon import Lexicon
from engine.text.stream import read_stream

SPELLINGS = {"為": "[為爲为]", "學": "[學学]", "一": "一", "𠀀": "𠀀"}
PIECES = {**dict.fromkeys("為爲为學学一丁𠀀", 30), "，": 12, "\n": 5, "□": 2, "—" * 70: 1, "\n# 為學\n": 2, "ab ": 3}


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(("breaks", "between"), [("never", r"[，—\s]*"), ("paragraph", "[，— ]*"), ("punctuation", "")])
def test_hits_equal_those_of_a_regular_expression(fill, seed, breaks, between):
    generator = random.Random(seed)
    bodies = ["".join(generator.choices([*PIECES], PIECES.values(), k=k)) for k in (3000, 40, 5, 900)]
    corpus = fill({f"t{n}": f"# 甲\n一\n# 乙\n{body}為{'—' * 9 * n}" for n, body in enumerate(bodies)})
    stream = read_stream(corpus, corpus.texts(), Lexicon())
    for phrase in ["為", "為學", "一一", "𠀀為", "學為學", "一為學一"]:
        pattern, expected = re.compile(f"(?=({between.join(map(SPELLINGS.get, phrase))}))"), []
        for text in corpus.texts():
            body = re.sub("(?m)^#.*", lambda heading: "#" * len(heading[0]), corpus.document(text.id).body)
            expected += [[text.id, *match.span(1)] for match in pattern.finditer(body)]
        query = Query(phrase, breaks=breaks)
        assert find(corpus, corpus.texts(), query).tolist() == expected
        assert hits_in(stream, wanted_tokens(query)[0], query).tolist() == expected


def test_no_ideograph_that_could_match_is_passed_over():
    points = np.flatnonzero(is_unified(np.arange(0x30000)))
    keys = dict(zip(points.tolist(), fold_forms(list(map(chr, points))), strict=True))
    kept = set(folding_to(wanted := sorted(set(keys.values()))[::7]).tolist())
    wanted = set(wanted)
    assert {point for point, key in keys.items() if key in wanted} <= kept
