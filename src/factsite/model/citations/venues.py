"""Whether two names can mean one journal or conference."""

import re

from factsite.model.citations.words import word_set, words

_FILLER = word_set("the of and for in on a an at de der fur und la")
_MEETING = re.compile(r"(?i)\b(?:conf(?:erence)?|symposium|workshops?|congress|meeting)\b")
_MEETING_FILLER = re.compile(
    r"proc(?:eedings)?|annual|international|conf(?:erence)?|symposium|meeting|ieee|acm|cvf"
    r"|\d+(?:st|nd|rd|th)?|\w+(?:ty|th)|first|second|third"
)
_PREPRINTS = re.compile(r"(?i)rxiv\b|\bssrn\b|preprint|working paper|^corr\b|research square")
_ACRONYM = re.compile(r"\b(?!(?:IEEE|ACM|CVF|SIAM|[IVX]+)\b)[A-Z][A-Za-z&]*[A-Z]\b")
_ALIASES = {
    "neurips": "neural information processing systems",
    "nips": "neural information processing systems",
    "bmj": "british medical journal",
    "pnas": "proceedings of the national academy of sciences",
    "nejm": "new england journal of medicine",
    "jama": "journal of the american medical association",
}


def is_preprint_server(venue: str) -> bool:
    return bool(_PREPRINTS.search(venue))


def is_meeting(venue: str) -> bool:
    return bool(_MEETING.search(venue))


def is_shorthand(venue: str) -> bool:
    """An acronym with little else, such as "Findings of EMNLP"."""
    return bool(_ACRONYM.search(venue)) and len(_subject(venue)) <= 2


def same_venue(cited: str, listed: str) -> bool:
    if _is_acronym_of(cited, listed) or _is_acronym_of(listed, cited):
        return True
    if is_meeting(cited) or is_meeting(listed):
        mine, theirs = _subject(cited), _subject(listed)
        return len(mine & theirs) > min(len(mine), len(theirs)) * 0.6
    return any(_same_words(one, other) for one in _forms(cited) for other in _forms(listed))


def is_that_journal(cited: str, listed: str) -> bool:
    """No guessing: Urban Design and Urban Design and Mental Health are different journals."""
    return bool(name := _significant(cited)) and name == _significant(listed)


def related_venue(cited: str, listed: str) -> bool:
    """The same venue, or one of its family: a paper in Nature Energy is loosely "in Nature"."""
    name = _significant(cited)
    return same_venue(cited, listed) or _significant(listed)[: len(name)] == name


def _significant(name: str) -> list[str]:
    spelt_out = " ".join(words(name))
    return [
        word
        for word in _ALIASES.get(spelt_out, spelt_out).split()
        if word not in _FILLER and not word.isdigit()
    ]


def _forms(name: str) -> list[list[str]]:
    """The whole name, and the name without its subtitle or place."""
    name = re.sub(r"^(?:IEEE|ACM)(?:/\w+)? ", "", name)
    return [_significant(name), _significant(re.split(r"[:(,]| [-–—] ", name)[0])]


def _same_words(one: list[str], other: list[str]) -> bool:
    # Nature is not Nature Medicine, but longer names are often cut short.
    if min(len(one), len(other)) < 2:
        return bool(one) and one == other
    return all(_abbreviates(*sorted(pair, key=len)) for pair in zip(one, other, strict=False))


def _abbreviates(short: str, word: str) -> bool:
    return short[0] == word[0] and _in_order(short.replace("z", "s"), word.replace("z", "s"))


def _in_order(letters: str, text: str) -> bool:
    remaining = iter(text)
    return all(letter in remaining for letter in letters)


def _subject(name: str) -> set[str]:
    return {word[:4] for word in _significant(name) if not _MEETING_FILLER.fullmatch(word)}


def _is_acronym_of(short: str, name: str) -> bool:
    acronyms = _ACRONYM.findall(short)
    if any(f"({acronym})" in name for acronym in acronyms):
        return True
    if len(acronyms) != 1 or len(_subject(short.replace(acronyms[0], ""))) > 0:
        return False
    letters = acronyms[0].lower().replace("&", "")
    initials = "".join(word[0] for word in words(name))
    return (is_meeting(name) and letters in words(name)) or _in_order(letters, initials)
