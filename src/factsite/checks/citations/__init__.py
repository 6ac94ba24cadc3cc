"""Checking a claim against the scholarly work that it cites."""
