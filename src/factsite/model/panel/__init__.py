"""The expert panel's results, and the rules that bind what a model may say in them."""
