"""Every analysis, view, rendering and export either works on an odd corpus or says why not."""

import pickle
from contextlib import suppress
from typing import get_args

import pytest

from engine import catalogue, running
from engine.errors import JianwenError
from engine.export.formats import FORMATS, written
from engine.results.base import Pending, Request, Result
from engine.style.recipe import FAMILIES, MethodName
from tui.render import sheet_for

LINE = "淺汲者先飲而先渴，深汲者後飲而長甘。"
CORPORA = {
    "one character": {"a": "文"},
    "one line": {"a": LINE},
    "one author": {"甲/a": LINE, "甲/b": LINE[::-1], "c": LINE[:9]},
    "identical": {"甲/a": LINE * 9, "乙/b": LINE * 9, "c": LINE * 9},
    "scraps": {"甲/a": "天地", "甲/b": "天玄", "乙/c": "宇宙", "乙/d": "洪宙", "e": "天"},
    "mixed": {"甲/a": LINE, "乙/b": "The river keeps no ledger.", "c": "□□□", "d": "Река 1 2 3", "e": "12 34"},
    "empty chapter": {
        "甲/a": f"# 一\n# 二\n{LINE}\n# 三\n「」",
        "乙/b": "序\n# 一\n，\n# 二\n天地" + LINE,
        "c": "# 一\n地\n# 二\n。",
    },
}
OPTIONS = {
    "search": [{"query": "天"}, {"query": ".", "regex": True}],
    "ngrams": [{"unit": "chapter"}, {"n": 99, "unit": "paragraph", "rates": True}, {"layer": "lemmas"}],
    "reuse": [{}, {"n": 2}, {"by_length": True, "by": "work"}],
    "trace": [{"passage": LINE}],
    "allusions": [{"passage": LINE}, {"passage": "天"}],
    "diff": [{"passages": ("1", "1@1")}],
    "collate": [{"passages": ("1", "1@1", "1@0:1")}],
    "attribute": [
        {},
        {"unit": "chapter", "features": FAMILIES, "mask_names": True},
        *({"method": m} for m in get_args(MethodName)),
    ],
    "evaluate": [{}, {"unit": "3", "ranks": True, "tune": "grid"}],
    "verify": [{"against": ("1",)}],
    "lengths": [{"of": "line", "unit": "chapter"}, {"of": "word"}],
    "count": [
        {"pattern": (".",), "columns": "match"},
        {"terms": "天 無 天地 ，", "unit": "chapter", "rates": True},
        {},
    ],
    "keyness": [{"against": ("1",), "min_count": 1}, {"chapters": "1", "rank": "zeta"}],
    "derive": [{"preview": True, "replace": (".=>",)}, {"preview": True, "segment": "characters"}],
    "similarity": [{}, {"measure": "delta", "unit": "2"}, {"weighting": "style", "mask_shared": True, "n": "1-5"}],
    "pca": [{}, {"unit": "1", "weighting": "tf-idf"}, {"letters": True, "unit": "2"}],
    "mds": [{}, {"unit": "1", "measure": "cosine"}],
    "topics": [{}, {"method": "lda", "unit": "3"}],
    "cluster": [{}, {"method": "kmeans", "k": 2, "normalise": False}, {"method": "ward", "weighting": "style"}],
    "neighbours": [{"word": "汲"}],
    "changes": [{"unit": "1"}, {}],
    "rolling": [{}, {"window": 4}],
    "keywords": [{"by": "both"}, {"against": "itself"}],
    "language": [{}, {"by": "paragraph"}],
    "tags": [{}, {"by": "sentences"}],
    "letters profiles": [{}, {"method": "subconscious"}],
    "letters length": [{}, {"pool": "author", "characters": "1"}],
    "letters stationarity": [{"size": 1}, {}],
    "letters spectrum": [{}, {"lag": 99, "transliterate": True, "vowels": False}],
    "letters horizon": [{"tau": 1, "epsilon": 1}, {}],
    "letters gaps": [{}, {"characters": "天"}],
    "letters alphabet": [{}, {"characters": "無"}],
}
# These need several authors, several units or more words, and may say so.
NEEDING_MORE = {"attribute", "evaluate", "verify", "rolling", "changes", "keyness"}
NEEDING_MORE |= {"similarity", "pca", "mds", "topics", "cluster", "neighbours"}
NEEDING_MORE |= {name for name in OPTIONS if name.startswith("letters")}


def walk(corpus, evidence, depth, with_views):
    """How many results were reached."""
    with suppress(JianwenError):
        if isinstance(evidence, Request | Pending):
            evidence = evidence.compute() if isinstance(evidence, Pending) else running.run(corpus, evidence)
        if not isinstance(evidence, Result):
            return 0
        for name, format in FORMATS.items():
            # Drawing is slow, and is the same for each of its formats.
            if (
                isinstance(evidence, format.kinds)
                and name not in ("pdf", "png", "html")
                and (name != "svg" or depth > 1)
            ):
                with suppress(JianwenError):
                    assert b"NaN" not in b"".join(written(evidence, name)).partition(b"base64")[0]
        evidence = pickle.loads(pickle.dumps(evidence))
        reached, sheet = 1, sheet_for(evidence)
        if sheet.row_count:
            sheet.detail(8)
            sheet.lines(range(min(sheet.row_count, 5)), with_cursor=True)
            reached += walk(corpus, sheet.beneath(), depth - 1, False) if depth else 0
            assert list(sheet.printed(range(min(sheet.row_count, 5))))
        for name in evidence.views if with_views else ():
            reached += walk(corpus, Pending("", lambda name=name: evidence.view(name)), 1, False)
        return reached
    return 0


def test_every_analysis_is_covered():
    assert OPTIONS.keys() == catalogue.ANALYSES.keys()


@pytest.mark.filterwarnings("error::RuntimeWarning")
@pytest.mark.parametrize("analysis", OPTIONS)
@pytest.mark.parametrize("texts", CORPORA)
def test_it_works_or_says_why_not(fill, texts, analysis):
    corpus = fill(CORPORA[texts])
    chosen = (corpus.texts()[-1].id,) if analysis in ("verify", "changes", "rolling", "keywords") else ()
    requests = [Request(analysis, chosen, options) for options in OPTIONS[analysis]]
    if catalogue.ANALYSES[analysis].takes == "a few texts":
        requests.insert(1, Request(analysis, (1,), OPTIONS[analysis][0]))
    reached = [walk(corpus, request, 2, place < 2) for place, request in enumerate(requests)]
    assert all(reached) or analysis in NEEDING_MORE
