"""Timestamps: UTC, ISO 8601, and of fixed width so that they sort as text."""

from datetime import UTC, datetime, timedelta


def timestamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def now() -> str:
    return timestamp(datetime.now(UTC))


def days_ago(days: float) -> str:
    return timestamp(datetime.now(UTC) - timedelta(days=days))
