"""DOIs as they stand in prose and in links."""

import html
import re
from urllib.parse import quote, unquote

from factsite.model.document import Span

_DOI = re.compile(
    r"(?P<label>https?://[^\s()<>\]]{0,80}?[/=]|(?:dx\.)?doi\.org/|\bdoi:? ?)?"
    r"(?P<doi>(?<![\d.$£€])10\.\d{4,9}(?:/|%2F)[^\s\"“”`|—]{1,300}"
    # The rest of one that was broken at the end of a line.
    r"(?:(?:(?<=-)|(?<=/j\.)) (?!10\.)(?-i:[a-z\d])\w+[.(-][\w.()-]*\d[^\s\"“”`|—]{0,100})?)",
    re.IGNORECASE,
)
# A word processor's hyphens and invisible breaks, and Markdown's escapes.
_AS_TYPED = str.maketrans("\u2010\u2011\u2013", "---", " \\\u00ad\u200b")
_WHAT_FOLLOWS = re.compile(
    r"(?i)\[\^|\[\d+\]\W*$|</|<br|['’]s\b|[,;](?:doi|http|10\.\d{4})|[…¹²³⁰-⁹†‡»]"
)
_A_RATE = re.compile(r"[\d.]+/(?:[a-z]+|\d{1,4})")
_TAIL = re.compile(r"(?<=\d)(?:v\d+|\.[a-z]+)$|(?<=\d)/[^/]*$")
_CLOSERS = {")": "(", "]": "[", ">": "<"}
_PAGE_SUFFIX = re.compile(r"(?:[?#&].+|/(?:full|abstract|pdf|epdf|html|meta)|\.full|\.pdf)+$")


def find_dois(text: str) -> list[tuple[Span, str]]:
    """Each DOI in lower case, and where it stands with its label or address."""
    found = []
    position = 0
    while match := _DOI.search(text, position):
        written = _trimmed(match["doi"])
        position = match.start("doi") + len(written)
        doi = html.unescape(unquote(written)).translate(_AS_TYPED).lower()
        label = (match["label"] or "").lower()
        if label.startswith("http") or "doi.org" in label:
            doi = _PAGE_SUFFIX.sub("", doi).rstrip("/")
        # A publisher's address may add anything to the DOI, so it is no proof of a wrong one.
        in_other_address = label.startswith("http") and not re.search(r"\bdoi\b", label)
        is_figure = not label and _A_RATE.fullmatch(doi)
        if doi.partition("/")[2] and not in_other_address and not is_figure:
            found.append((Span(match.start(), position), doi))
    return found


def without_tail(doi: str) -> str:
    """The DOI less a version, page or word that may have been run on to it; else empty."""
    prefix, _, suffix = doi.partition("/")
    shorter = _TAIL.sub("", suffix, count=1)
    return f"{prefix}/{shorter}" if shorter != suffix else ""


def doi_path(doi: str) -> str:
    """The DOI as part of an address, in which it cannot name another path."""
    return re.sub(r"/(?=\.+(?:/|$))", "%2F", quote(doi, safe="/():;"))


def doi_url(doi: str) -> str:
    return f"https://doi.org/{doi_path(doi)}"


def _trimmed(written: str) -> str:
    """Brackets belong to a DOI only in pairs, and the sentence's punctuation never does."""
    written = _WHAT_FOLLOWS.split(written)[0]
    opened: list[int] = []
    for position, character in enumerate(written):
        if character in "([<":
            opened.append(position)
        elif character in _CLOSERS:
            if not opened or written[opened[-1]] != _CLOSERS[character]:
                written = written[:position]
                break
            opened.pop()
    return written[: opened[0] if opened else None].rstrip(".,;:!?*_'’")
