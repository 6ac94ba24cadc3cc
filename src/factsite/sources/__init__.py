"""Where evidence comes from: the library, searches, indexes and fetched pages."""
