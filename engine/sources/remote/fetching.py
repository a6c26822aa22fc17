"""The one way to the network."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import orjson

from engine import VERSION
from engine.errors import JianwenError
from engine.sources.formats.packages import LARGEST_FILE

if TYPE_CHECKING:
    import httpx

_SECONDS = 30


@dataclass(frozen=True)
class Answer:
    data: bytes
    media_type: str
    charset: str


class Connection:
    def __init__(self, client: "httpx.Client") -> None:
        self._client = client

    def get(self, address: str, query: Mapping[str, str] | None = None, most: int = LARGEST_FILE) -> Answer:
        """Messages name only the host, since the rest of an address may hold a key."""
        import httpx

        try:
            host = urlsplit(address).hostname
            with self._client.stream("GET", address, params=query) as response:
                if not response.is_success:
                    wait = (
                        f"; try again after {after} s"
                        if (after := response.headers.get("retry-after", "")).isdecimal()
                        else ""
                    )
                    raise JianwenError(f"{host} answered {response.status_code} {response.reason_phrase}{wait}")
                data = bytearray()
                for chunk in response.iter_bytes():
                    data += chunk
                    if len(data) > most:
                        raise JianwenError(f"{host} sent more than the {most:,} bytes that were expected at most")
                media_type = response.headers.get("content-type", "").split(";")[0].strip().lower()
                return Answer(bytes(data), media_type, response.charset_encoding or "")
        except (httpx.InvalidURL, httpx.UnsupportedProtocol, ValueError):
            raise JianwenError("that is not a sound http or https address") from None
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            raise JianwenError(f"{host} cannot be reached ({error}); check the network") from None
        except httpx.HTTPError as error:
            raise JianwenError(f"the connection to {host} was cut ({error})") from None

    def json(self, address: str, query: Mapping[str, str]) -> dict[str, Any]:
        try:
            if isinstance(found := orjson.loads(self.get(address, query).data), dict):
                return found
        except orjson.JSONDecodeError:
            pass
        raise JianwenError(f"{urlsplit(address).hostname} did not answer as its API should")


@contextmanager
def connection() -> Iterator[Connection]:
    import httpx

    headers = {"User-Agent": f"jianwen/{VERSION} (a tool for text reuse and authorship study)"}
    with httpx.Client(headers=headers, timeout=_SECONDS, follow_redirects=True) as client:
        yield Connection(client)
