"""Pages that stand in front of a source, or in its place."""

import re

from factsite.errors import Unreadable
from factsite.sources.text.blocks import SourceText

# A long page that uses these words is about them. So is a short one, unless they are most of it.
SHORT_PAGE = 2000
SHORT_PAGE_WITH_TEASERS = 10_000
VERY_SHORT_PAGE = 700

_MISSING = "it says that the page does not exist"
_BOT_CHECK = "it is a bot check"
_DOWN = "it says that the site is down"
_SIGN_IN = "it needs a subscription or a sign-in"
_BY_TITLE = {
    _MISSING: r"(?:oops\W+|sorry\W+)?(?:(?:http |error\W+)?4(?:04|10)(?: error)?\W*)?"
    r"(?:(?:page|file|article|content|document)? ?(?:not found|cannot be found|does ?n[o']t exist)"
    r"|nothing found|(?<=404)|(?<=404 error))",
    _BOT_CHECK: r"just a moment|one moment,? please|attention required|(?:403 )?forbidden"
    r"|access (?:to this page has been )?denied|are you a (?:robot|human)|robot check"
    r"|(?:security|bot|human|browser) (?:check|verification)|pardon our interruption"
    r"|client challenge|ddos-guard|making sure you're not a bot|request rejected"
    r"|(?:\w+ ){0,3}(?:security checkpoint|captcha)|(?:429 )?too many requests",
    _DOWN: r"(?:site |scheduled |under |down for )maintenance|we'll be (?:right )?back(?: soon)?"
    r"|(?:50\d )?(?:service (?:temporarily )?unavailable|bad gateway|internal server error)",
    _SIGN_IN: r"(?:sign|log) ?in(?: required)?",
}
_BY_TEXT = {
    _MISSING: r"\b(?:page|article|url|file|content) (?:that )?(?:you(?:'re| are| were| have)? "
    r"(?:looking for|requested|trying to \w+) )(?:\w+ ){0,4}?(?:not|n't|can't|cannot|\w+n't|moved"
    r"|removed|no longer)|\b(?:this|that|requested) (?:page|url|article) (?:was not found|"
    r"(?:does not|doesn't|no longer) exists?|(?:could|can) ?(?:not|n?'t) be found|is no longer "
    r"available|has been (?:removed|deleted)|is gone)"
    r"|\b(?:can't|cannot|couldn't|could not) (?:seem to )?"
    r"find (?:the|that|this) page|^(?:404\W+)?page not found|\bthis domain (?:is|may be) for sale",
    _BOT_CHECK: r"\b(?:verify|verifying|confirm|prove|make sure) (?:that )?you(?: are|'re) "
    r"(?:a )?(?:human|not a (?:ro)?bot)"
    r"|(?:checking|verifying) your browser|checking if the site connection"
    r"|think (?:that )?you (?:are|were) a (?:ro)?bot"
    r"|unusual (?:traffic|activity) from your|complete the (?:security check|captcha)"
    r"|(?:you have|request has) been blocked|incapsula incident|press (?:&|and) hold"
    r"|don't have permission to access|enable javascript and cookies",
    "it is not offered in this country": r"(?:not |un)available (?:in|from) your "
    r"(?:region|country|location)",
    "it only redirects": r"if you are not (?:automatically )?redirected",
    "it needs JavaScript or cookies": r"\b(?:please|must|need to) (?:enable|turn on) "
    r"(?:javascript|js|cookies)"
    r"|(?:javascript|cookies) (?:is|are) (?:required|disabled|not available)"
    r"|(?:site|page|app) requires (?:javascript|cookies)|^before you continue to",
}
_PAYWALL = r"\b(?:subscribe|sign in|log in|register) to (?:continue|read|view|access)\b"
PAYWALL_ONLY = 300


def refuse_walls(page: SourceText) -> SourceText:
    """The page, unless it is empty, a bot check, a paywall or a "not found" sent as a success."""
    if len(page.text) <= SHORT_PAGE_WITH_TEASERS and (reason := _wall(page)):
        raise Unreadable(reason, gone=reason == _MISSING)
    if not re.search(r"\w", page.text) or re.fullmatch(
        r"(?i)(?:loading|redirecting)\W*", page.text
    ):
        raise Unreadable("it has no text")
    return page


def _wall(page: SourceText) -> str | None:
    text, title = (part.lower().replace("’", "'") for part in (page.text, page.title))
    named = re.split(r" [-–—|·•:]+ |: ", title)
    opening = text.split("\n\n", 3)[:3]
    if len(text) > SHORT_PAGE:
        is_missing = _any_is(_MISSING, named) and _any_is(_MISSING, opening)
        return _MISSING if is_missing and "not found" in title else None
    if _any_is(_MISSING, opening) and "not found" in "".join(opening):
        return _MISSING
    for reason in _BY_TITLE:
        # A short page may well open with a "Sign in" button, or be about maintenance.
        headings = named if reason == _SIGN_IN else [*named, text.partition("\n")[0]]
        may_be = reason not in (_SIGN_IN, _DOWN) or len(text) <= VERY_SHORT_PAGE
        if may_be and _any_is(reason, headings):
            return reason
    if len(text) <= VERY_SHORT_PAGE:
        for reason, pattern in _BY_TEXT.items():
            if re.search(pattern, text, re.M):
                return reason
    return _SIGN_IN if len(text) <= PAYWALL_ONLY and re.search(_PAYWALL, text) else None


def _any_is(reason: str, headings: list[str]) -> bool:
    return any(part and re.fullmatch(rf"(?:{_BY_TITLE[reason]})\W*", part) for part in headings)
