"""Looking a keyword or name up on Wikipedia. Only the term is sent; its context chooses among the answers here."""

import os
from collections import Counter
from math import log
from urllib.parse import quote

import orjson
import regex

from engine.errors import CallError, JianwenError
from engine.progress import Progress, silent
from engine.results.table import Column, Table
from engine.sources.remote.fetching import connection
from engine.store.corpus import Corpus
from engine.store.database import now, writing
from engine.tagging.tagged import language_of
from engine.text.document import TextInfo
from engine.text.folding import fold_characters, fold_text
from engine.text.languages import CLASSICAL, MODERN

_QUERY = {"action": "query", "format": "json", "formatversion": "2", "generator": "search", "gsrlimit": "10"}
_QUERY |= {
    "prop": "extracts|pageprops",
    "exintro": "1",
    "explaintext": "1",
    "exchars": "1200",
    "ppprop": "disambiguation",
}
_AROUND, _USES = 200, 50
_TITLED, _EARLY = 0.2, 0.05  # added for bearing the very name, and for being the search's own first choice


def look_up(corpus: Corpus, text: TextInfo, term: str, *, refresh: bool = False, progress: Progress = silent) -> Table:
    language, term = language_of(corpus, text), " ".join(term.split())
    language = MODERN if language == CLASSICAL else language
    if not (term and regex.fullmatch("[a-z]{2,3}", language)):
        raise CallError("This needs a term, and a text whose language has a code such as cs.")
    site = os.environ.get("JIANWEN_WIKIPEDIA", "https://{language}.wikipedia.org").replace("{language}", language)
    row = corpus.db.execute("SELECT articles FROM lookups WHERE language = ? AND term = ?", [language, term]).fetchone()
    if is_kept := row is not None and not refresh:
        articles = orjson.loads(row[0])
    else:
        progress(f"Asking Wikipedia about {term}", 0)
        articles = _search(site, term)
        with writing(corpus.db):
            values = [language, term, orjson.dumps(articles).decode(), now()]
            corpus.db.execute("INSERT OR REPLACE INTO lookups VALUES (?, ?, ?, ?)", values)
    scores = _fits(articles, term, fold_characters(corpus.document(text.id).searchable))
    ranked = sorted(zip(scores, articles, strict=True), key=lambda pair: -pair[0])
    layout = [
        Column.of("article", [title for _, (title, _) in ranked]),
        Column.of_figures("fit", [score for score, _ in ranked], ".2f"),
        Column.of("extract", [" ".join(extract.split()) for _, (_, extract) in ranked]),
        Column.of("url", [f"{site}/wiki/{quote(title.replace(' ', '_'))}" for _, (title, _) in ranked]),
    ]
    summary = (
        f"{ranked[0][1][0]} best fits {term} in {text.title}: {ranked[0][1][1]}"
        if ranked
        else f"No article has {term}."
    )
    notes = ["From an earlier lookup."] * is_kept
    return Table(title=f"Wikipedia on {term}", summary=" ".join(summary.split())[:300], notes=notes, layout=layout)


def _search(site: str, term: str) -> list[tuple[str, str]]:
    try:
        with connection() as web:
            answer = web.json(f"{site}/w/api.php", _QUERY | {"gsrsearch": term})
        if "error" in answer:
            raise JianwenError(str(answer["error"].get("info")).rstrip("."))
        pages = sorted(answer.get("query", {}).get("pages", []), key=lambda page: page.get("index", 0))
        return [
            (str(p["title"]), str(p.get("extract", "")))
            for p in pages
            if "disambiguation" not in p.get("pageprops", {})
        ]
    except (JianwenError, AttributeError, LookupError, TypeError) as error:
        raise JianwenError(f"Wikipedia could not be asked: {error}.") from None


def _fits(articles: list[tuple[str, str]], term: str, wording: str) -> list[float]:
    """The share of an article's opening that also stands near the term, with what all the articles say discounted."""
    uses = regex.finditer(regex.escape(fold_characters(term)), wording)
    near = _words(
        " ".join(
            wording[max(u.start() - _AROUND, 0) : u.end() + _AROUND] for u, _ in zip(uses, range(_USES), strict=False)
        )
    )
    openings = [_words(fold_characters(f"{title} {extract}")) for title, extract in articles]
    spread = Counter(word for opening in openings for word in opening)
    fits = []
    for place, ((title, _), opening) in enumerate(zip(articles, openings, strict=True)):
        weights = {word: log((len(articles) + 0.5) / spread[word]) for word in opening}
        shared = sum(weights[word] for word in opening & near) / (sum(weights.values()) or 1)
        is_titled = fold_text(regex.sub(r"\s*[(（].*", "", title)) == fold_text(term)
        fits.append(shared + _TITLED * is_titled + _EARLY / (place + 1))
    return fits


def _words(text: str) -> set[str]:
    """Pairs of Chinese characters, and the first letters of longer words, which outlast most endings."""
    return {*regex.findall(r"\p{Han}{2}", text, overlapped=True), *regex.findall(r"\b[^\W\p{Han}]{4,6}", text)}
