"""Reading files into documents, and finding sentences and quotes in them."""
