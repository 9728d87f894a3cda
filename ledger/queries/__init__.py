"""Questions put to a ledger. Each takes a view, and stores nothing."""
