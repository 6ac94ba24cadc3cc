"""Claims, evidence and verdicts, and the rules that relate them. Nothing here does I/O."""
