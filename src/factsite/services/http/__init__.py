"""HTTP: calls to configured services, and guarded downloads from everywhere else."""

from factsite.services.http.client import Http, Refused, Response

__all__ = ["Http", "Refused", "Response"]
