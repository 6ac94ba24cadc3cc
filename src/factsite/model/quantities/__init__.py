"""Amounts and dates: finding them in text, and comparing a claim's with a source's."""
