"""The static site. MkDocs builds a shell, and factsite stamps its pages into it."""
