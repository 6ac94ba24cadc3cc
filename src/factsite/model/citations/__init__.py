"""Citations of scholarly work: reading them in prose, and matching them to index records."""
