"""The Claude API: requests, replies, prices, rate limits and message batches."""
