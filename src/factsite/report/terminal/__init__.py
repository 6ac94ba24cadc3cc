"""Verification results as text for a terminal."""
