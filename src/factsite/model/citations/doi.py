"""DOIs as they stand in prose and in links."""

import re
from urllib.parse import quote, unquote

from factsite.model.document import Span

_DOI = re.compile(
    r"(?P<label>https?://[^\s()<>\]]{0,80}?[/=]|(?:dx\.)?doi\.org/|\bdoi:? ?)?"
    r"(?P<doi>(?<![\d.])10\.\d{4,9}(?:/|%2F)[^\s\"“”`|—]{1,300})",
    re.IGNORECASE,
)
_CLOSERS = {")": "(", "]": "[", ">": "<"}
_PAGE_SUFFIX = re.compile(r"(?:[?#&].+|/(?:full|abstract|pdf|epdf|html|meta)|\.full|\.pdf)+$")


def find_dois(text: str) -> list[tuple[Span, str]]:
    """Each DOI in lower case, and where it stands with its label or address."""
    found = []
    position = 0
    while match := _DOI.search(text, position):
        written = _trimmed(match["doi"])
        position = match.start("doi") + len(written)
        doi = unquote(written).replace("\\", "").lower()
        label = (match["label"] or "").lower()
        if label.startswith("http") or "doi.org" in label:
            doi = _PAGE_SUFFIX.sub("", doi).rstrip("/")
        # A publisher's address may add anything to the DOI, so it is no proof of a wrong one.
        in_other_address = label.startswith("http") and not re.search(r"\bdoi\b", label)
        if doi.partition("/")[2] and not in_other_address:
            found.append((Span(match.start(), position), doi))
    return found


def doi_path(doi: str) -> str:
    """The DOI as part of an address, in which it cannot name another path."""
    return re.sub(r"/(?=\.+(?:/|$))", "%2F", quote(doi, safe="/():;"))


def doi_url(doi: str) -> str:
    return f"https://doi.org/{doi_path(doi)}"


def _trimmed(written: str) -> str:
    """Brackets belong to a DOI only in pairs, and the sentence's punctuation never does."""
    written = written.partition("[^")[0]
    opened: list[str] = []
    for position, character in enumerate(written):
        if character in "([<":
            opened.append(character)
        elif character in _CLOSERS:
            if _CLOSERS[character] not in opened:
                written = written[:position]
                break
            opened.remove(_CLOSERS[character])
    return written.rstrip(".,;:!?*_'’([")
