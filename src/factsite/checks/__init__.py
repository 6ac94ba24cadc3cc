"""The checks, each built from the store, the sources and an engine."""
