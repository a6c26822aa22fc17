"""What each analysis is asked in the benchmark of everything."""

import shutil

from platformdirs import user_cache_path

from engine.catalogue import ANALYSES
from engine.results.base import Request
from engine.store.corpus import Corpus
from engine.text.languages import is_mostly_han

# These are asked about one text, so their time says nothing of how they grow with the corpus.
OF_ONE_TEXT = {"diff", "collate", "changes", "tags", "derive"} | {
    f"letters {name}" for name in ("length", "stationarity", "spectrum", "horizon", "gaps", "alphabet")
}
_ABOUT_ONE_TEXT = {"attribute", "verify", "rolling", "keyness", "keywords"}
_TOKENS = 100_000


def requests(corpus: Corpus) -> dict[str, Request]:
    """Default options, and where one text is needed the one that is nearest to a short book in length."""
    text = min(corpus.texts(), key=lambda text: abs(text.tokens - _TOKENS))
    body = corpus.document(text.id).body
    middle, word = len(body) // 2, "天下" if (is_chinese := is_mostly_han(body[:1000])) else "morning"
    passages = tuple(f"{text.id}@{middle + shift}:{min(middle + shift + 2000, len(body))}" for shift in (0, 9, 18))
    passage = " ".join(body[middle : middle + (40 if is_chinese else 200)].split())
    options = {
        "search": {"query": word},
        "count": {"terms": word},
        "neighbours": {"word": word[0] if is_chinese else word},
        "trace": {"passage": passage},
        "allusions": {"passage": passage},
        "diff": {"passages": passages[:2]},
        "collate": {"passages": passages},
        "verify": {"author": corpus.texts()[-1].author},
        "derive": {"preview": True, "script": "simplified"},
    }
    of_one = (OF_ONE_TEXT | _ABOUT_ONE_TEXT) - {"diff", "collate"}
    asked = {name: Request(name, (text.id,) * (name in of_one), options.get(name, {})) for name in ANALYSES}
    return asked | {"reuse of one text": Request("reuse", (text.id,), {"against": ("*",)})}


def words_of(request: Request) -> list[str]:
    analysis = ANALYSES[request.analysis]
    flags, arguments = [], []
    for parameter in analysis.parameters:
        if (value := request.options.get(parameter.name)) is not None:
            values, flag = value if isinstance(value, tuple) else (value,), "--" + parameter.name.replace("_", "-")
            if parameter.default is None:
                arguments += values
            else:
                flags += [flag if own is True else f"{flag}={own}" for own in values]
    return [*analysis.name.split(), *flags, "--", *arguments, *map(str, request.text_ids)]


def forget_kept_work(corpus: Corpus) -> None:
    shutil.rmtree(user_cache_path("jianwen") / "rarity", ignore_errors=True)
    with corpus.db:
        corpus.db.execute("DELETE FROM parts")
        corpus.db.execute("DELETE FROM tags")
