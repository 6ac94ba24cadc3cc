"""What becomes of claims and documents that are gone, so that their links keep working."""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher

from msgspec.structs import replace

from factsite.model.claim import Claim
from factsite.model.document import Document
from factsite.model.results import Fate, RetiredClaim
from factsite.model.shingles import resemblance
from factsite.store.published import Edition

_REWORDED = 0.45
_SAME_DOCUMENT = 0.15
_SAME_NAME = 0.8


def succeed(old: Edition | None, new: Edition, run: str, when: str) -> Edition:
    """`new`, remembering every claim that `old` had or remembered and it does not have."""
    if old is None:
        return new
    known = {claim.id for claim in new.claims} | {item.claim.id for item in new.retired}
    earlier = [*old.retired, *(_retire(claim, old, run, when) for claim in old.claims)]
    gone = [item for item in earlier if item.claim.id not in known]
    if not is_same_document(old.document, new.document):
        gone = [replace(item, fate=Fate.ID_REUSED, successor=None) for item in gone]
    else:
        before = {claim.id for claim in old.claims}
        arrivals = [claim for claim in new.claims if claim.id not in before]
        gone = [_followed(item, arrivals, old, new) for item in gone]
    return replace(new, retired=(*new.retired, *gone))


def withdraw(old: Edition, renamed: Edition | None, run: str, when: str) -> Edition:
    """The page that a deleted or renamed document leaves behind."""
    gone = [_retire(claim, old, run, when) for claim in old.claims]
    if renamed:
        gone = [_followed(item, renamed.claims, old, renamed) for item in gone]
    return Edition(
        document=old.document,
        retired=(*old.retired, *gone),
        retired_at=when,
        moved_to=renamed.document.id if renamed else None,
    )


def is_same_document(old: Document, new: Document) -> bool:
    """An edit keeps its name or some of its text. A new document under an old id keeps neither."""
    return (
        SequenceMatcher(None, old.name.casefold(), new.name.casefold()).ratio() >= _SAME_NAME
        or resemblance(old.text, new.text) >= _SAME_DOCUMENT
    )


def _retire(claim: Claim, edition: Edition, run: str, when: str) -> RetiredClaim:
    return RetiredClaim(
        claim=claim,
        fate=Fate.DELETED,
        retired_at=when,
        run=run,
        document_name=edition.document.name,
    )


def _followed(
    item: RetiredClaim, arrivals: Sequence[Claim], old: Edition, new: Edition
) -> RetiredClaim:
    """The retired claim with its successor, if it has none yet and one can be told."""
    claim = item.claim
    just_left = claim in old.claims
    # A claim that left while its paragraph was unread meets its successor a build later.
    if item.fate is not Fate.DELETED or not (just_left or old.extraction_error):
        return item
    if claim.text in new.document.text:
        same_words = (c for c in new.claims if claim.key in c.replaces or _nested(c, claim))
        if successor := _closest(claim, same_words, 0.0):
            return replace(item, fate=Fate.REPLACED, successor=successor.id)
    successor = _closest(claim, arrivals, _REWORDED)
    if not successor and just_left:
        successor = _in_same_place(claim, arrivals, old, new)
    return replace(item, fate=Fate.REWORDED, successor=successor.id) if successor else item


def _nested(one: Claim, other: Claim) -> bool:
    return one.text in other.text or other.text in one.text


def _closest(claim: Claim, candidates: Iterable[Claim], floor: float) -> Claim | None:
    scored = [(_likeness(claim, other), other) for other in candidates]
    score, best = max(scored, key=lambda pair: pair[0], default=(0.0, None))
    return best if score >= floor else None


def _likeness(one: Claim, other: Claim) -> float:
    def words(claim: Claim) -> set[str]:
        stripped = (word.strip(".,;:!?*_()\"'“”") for word in claim.text.casefold().split())
        return {word for word in stripped if len(word) > 3 or word.isdigit()}

    mine, theirs = words(one), words(other)
    return 2 * len(mine & theirs) / (len(mine) + len(theirs) or 1)


def _in_same_place(
    claim: Claim, arrivals: Sequence[Claim], old: Edition, new: Edition
) -> Claim | None:
    """A thorough rewording shares few words, but stands alone between the same neighbours."""
    kept = {c.id for c in old.claims} & {c.id for c in new.claims}

    def gap(target: Claim, claims: Sequence[Claim]) -> int:
        return sum(c.id in kept for c in claims[: claims.index(target)])

    here = [c for c in arrivals if gap(c, new.claims) == gap(claim, old.claims)]
    return _closest(claim, here, _REWORDED / 2)
