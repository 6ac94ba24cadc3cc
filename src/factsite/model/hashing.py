"""Content hashes, which key every step and every address."""

import hashlib

import msgspec


def sha256(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def digest(*parts: object, length: int = 32) -> str:
    """A stable hash of any values that encode as JSON."""
    return hashlib.sha256(msgspec.json.encode(parts, order="deterministic")).hexdigest()[:length]
