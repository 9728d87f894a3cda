"""The commands. Each reads its arguments, calls the `Ledger` facade once, and prints."""
