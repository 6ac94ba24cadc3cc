"""What each failure of the API means for a run: try again, skip the request, or stop."""

import re

from msgspec import Struct

from factsite.errors import Outage, RunStopped
from factsite.services.health import Declined


class Transient(Outage):
    """Nothing was wrong with the request, so it may be sent again."""


class RateLimited(Transient):
    pass


class Unavailable(Outage):
    """A transient failure that outlasted its retries."""


class Garbled(Outage):
    """A billed reply that cannot be used. Another is likely to be better."""


class Truncated(Declined):
    pass


class SearchDisabled(Outage):
    pass


class NotFound(Outage):
    pass


class _Details(Struct, frozen=True):
    error_code: str | None = None


class ApiError(Struct, frozen=True):
    type: str = ""
    message: str = ""
    details: _Details | None = None


class ErrorBody(Struct, frozen=True):
    error: ApiError


# For errors that come without a status of their own, as in a batch's results.
_STATUSES = {
    "invalid_request_error": 400,
    "authentication_error": 401,
    "billing_error": 402,
    "permission_error": 403,
    "not_found_error": 404,
    "request_too_large": 413,
    "rate_limit_error": 429,
    "overloaded_error": 529,
}
_SPEND_LIMIT = re.compile(r"API usage limits|credit balance|spend_limit_reached", re.IGNORECASE)


def fault_of(error: ApiError, status: int | None = None) -> Outage:
    status = status or _STATUSES.get(error.type, 500)
    said = f"{status}: {error.message[:300]}" if error.message else f"HTTP {status}"
    code = error.details.error_code if error.details else ""
    if status == 402 or _SPEND_LIMIT.search(f"{error.message} {code}"):
        return RunStopped(
            f"the Anthropic account has reached a spend limit ({said}); "
            "raise it or add credit in the Claude Console, then run again"
        )
    if status in (400, 403) and re.search(r"web.?search", error.message, re.IGNORECASE):
        return SearchDisabled(
            f"web search was refused ({said}); "
            "enable it in the Claude Console, or leave `web` out of --sources"
        )
    if status in (401, 403):
        return RunStopped(f"Anthropic refused the API key ({said}); check ANTHROPIC_API_KEY")
    if status == 404 and "model" in error.message:
        return RunStopped(f"unknown model ({said}); check the models under [claude] in settings")
    if status == 404:
        return NotFound(f"the Claude API has no such address ({said}); check its base URL")
    if status == 413 or "prompt is too long" in error.message:
        return Declined(f"the request was too long for Claude ({said})")
    if status == 429:
        return RateLimited(f"Claude's rate limit was reached ({said})")
    if status in (408, 409) or status >= 500:
        return Transient(f"Claude is {'overloaded' if status == 529 else 'failing'} ({said})")
    return Outage(f"Claude rejected the request ({said})")
