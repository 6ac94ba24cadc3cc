"""The legal citation audit: citations, judgments, reports, and the rules that compare them."""
