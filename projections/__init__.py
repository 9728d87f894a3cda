"""The rules: history in, ratings and their working out. No storage, terminal or clock."""
