"""How factsite calls the outside: HTTP, the Claude API, budgets and outages."""
