"""Texts named by a URL, a ctext URN or a Kanripo id."""

import io
import mimetypes
import os
import re
import zipfile
from pathlib import PurePosixPath
from urllib.parse import quote, unquote, urlsplit

from engine.errors import JianwenError
from engine.progress import Progress
from engine.sources.formats.choosing import FORMAT_OF, Format, extract
from engine.sources.formats.extract import Extract
from engine.sources.formats.packages import LARGEST_FILE, check_unpacked
from engine.sources.remote.ctext import fetch_urn
from engine.sources.remote.fetching import Connection, connection

_ADDRESS = re.compile(r"(?i)https?://|ctp:|kanripo:")
_KANRIPO = re.compile(r"(?i:kanripo):(KR\d[a-z]\d{4})(?:@([\w.-]+))?")


def is_address(name: object) -> bool:
    return isinstance(name, str) and bool(_ADDRESS.match(name))


def source_of(address: str) -> str:
    """Without a user's name and password, which have no place in a corpus or a message."""
    return re.sub(r"(?<=://)[^/?#]*@", "", address, count=1)


def fetch(address: str, format: Format, encoding: str, language: str, progress: Progress) -> Extract:
    progress(f"Fetching {source_of(address)}", 0)
    with connection() as web:
        if address.lower().startswith("ctp:"):
            return fetch_urn(web, address, progress)
        if address.lower().startswith("kanripo:"):
            return _kanripo(web, address)
        answer = web.get(address)
    path = PurePosixPath(unquote(urlsplit(address).path))
    is_vague = answer.media_type in ("", "text/plain", "application/octet-stream")
    ending = path.suffix.lower() if is_vague else mimetypes.guess_extension(answer.media_type) or path.suffix.lower()
    ending = ".xml" if answer.media_type in ("application/xml", "application/tei+xml") else ending
    # Servers claim Latin-1 for whatever they have not been told about.
    charset = "" if answer.charset.lower() in ("iso-8859-1", "gb2312", "gbk") else answer.charset
    found = extract(
        answer.data, FORMAT_OF.get(ending, "auto") if format == "auto" else format, encoding or charset, language
    )
    found.title = found.title or path.stem or urlsplit(address).hostname or ""
    return found


def _kanripo(web: Connection, address: str) -> Extract:
    """Each work is a git repository with a branch for each edition, and a file for each juan."""
    if not (named := _KANRIPO.fullmatch(address)):
        raise JianwenError("write a Kanripo id as kanripo:KR1h0004, or with its edition as kanripo:KR1h0004@tls")
    base = os.environ.get("JIANWEN_KANRIPO", "https://github.com/kanripo").rstrip("/")
    data = web.get(f"{base}/{named[1]}/archive/refs/heads/{quote(named[2] or 'master')}.zip").data
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            check_unpacked(archive, len(data), LARGEST_FILE)
            names = sorted(name for name in archive.namelist() if re.search(rf"{named[1]}_\d+\.txt$", name))
            found = extract(b"\n".join(map(archive.read, names)), "mandoku")
    except zipfile.BadZipFile:
        raise JianwenError("what came is not a sound archive") from None
    found.title = found.title or named[1]
    return found
