"""Expected failures. Each ends in a message, never in a traceback."""

from os import PathLike


class FactsiteError(Exception):
    """Something the user can mend: bad usage, settings or input."""

    exit_code = 64


class InputError(FactsiteError):
    """A file that cannot be used, named with the line and the cause."""

    def __init__(self, path: str | PathLike[str], cause: str, line: int | None = None) -> None:
        self.path, self.cause, self.line = str(path), cause, line
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")


class StorageError(FactsiteError):
    """Results could not be written, as on a full disk. What was committed is safe."""

    exit_code = 4


class Outage(Exception):
    """A step did not complete. It is never cached and never becomes a verdict."""


class RunStopped(Outage):
    """No more paid calls in this run: the budget is spent, or the key or account is refused."""


class Deferred(Outage):
    """The call waits in a message batch, and a later pass will find its result."""


class Unreadable(Exception):
    """A page or file answered, but holds no text to check: refused, gone, a bot check, a scan."""

    def __init__(self, reason: str, *, gone: bool = False) -> None:
        self.gone = gone
        super().__init__(reason)
