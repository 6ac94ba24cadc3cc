"""Results as terminal text, JSON, Markdown and the site."""
