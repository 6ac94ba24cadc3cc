"""The legal citation audit."""
