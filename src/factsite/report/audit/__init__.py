"""An audit's reports: JSON, Markdown and the terminal's."""
