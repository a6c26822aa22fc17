"""The Chinese Text Project's API. gettext gives a URN's title, and its paragraphs or the URNs of its parts."""

import os
import re
import time

from engine.errors import JianwenError
from engine.progress import Progress
from engine.sources.formats.extract import Composer, Extract
from engine.sources.remote.fetching import Connection

_PAUSE_SECONDS, _MOST_PARTS, _DEEPEST = 0.2, 5000, 6
_ADVICE = {
    "ERR_REQUIRES_AUTHENTICATION": "set JIANWEN_CTEXT_KEY to a subscriber's key, or import one chapter's URN at a time",
    "ERR_INVALID_APIKEY": "check JIANWEN_CTEXT_KEY",
    "ERR_REQUEST_LIMIT": "try again later, or set JIANWEN_CTEXT_KEY",
    "ERR_INVALID_URN": "a text's URN is at the foot of its page on ctext.org",
}


def fetch_urn(web: Connection, urn: str, progress: Progress) -> Extract:
    address = os.environ.get("JIANWEN_CTEXT_API", "https://api.ctext.org").rstrip("/") + "/gettext"
    key = {"apikey": own} if (own := os.environ.get("JIANWEN_CTEXT_KEY")) else {}
    composer, waiting, seen, titles = Composer(), [(urn, 0)], set[str](), []
    while waiting:
        part, depth = waiting.pop()
        if part in seen:
            continue
        if len(seen) >= _MOST_PARTS or depth > _DEEPEST:
            raise JianwenError(f"it has over {_MOST_PARTS:,} parts or {_DEEPEST} levels; import it part by part")
        time.sleep(_PAUSE_SECONDS * bool(seen))
        progress(f"Fetching {part}", len(seen) / (len(seen) + len(waiting) + 1))
        seen.add(part)
        answer = web.json(address, {"urn": part} | key)
        if isinstance(error := answer.get("error"), dict):
            code, said = str(error.get("code")), re.sub("<[^>]*>", "", str(error.get("description", ""))).rstrip(". ")
            raise JianwenError("; ".join(filter(None, [f"ctext.org says {code} ({said})", _ADVICE.get(code)])))
        titles.append(str(answer.get("title") or part))
        if depth:
            composer.heading(titles[-1], 1 if answer.get("fulltext") else 2)
        for paragraph in answer.get("fulltext") or ():
            composer.add(str(paragraph))
            composer.end()
        waiting += [(str(inner), depth + 1) for inner in reversed(answer.get("subsections") or ())]
    extract = composer.finish(titles[0])
    extract.format = "ctext"
    return extract
