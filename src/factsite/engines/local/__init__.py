"""The engine that needs no key and sends no text anywhere."""
