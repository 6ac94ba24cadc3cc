"""Fact-check a corpus of essays and publish every verdict with its receipt."""

__version__ = "0.1.0"
