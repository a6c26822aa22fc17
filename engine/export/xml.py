"""What the XML formats share."""

import re
from xml.etree.ElementTree import Element, tostring

_FORBIDDEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")


def clean(text: str) -> str:
    """Without the control codes that XML forbids and terminals obey."""
    return _FORBIDDEN.sub("\ufffd", text)


def serialised(root: Element) -> bytes:
    return bytes(tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"
