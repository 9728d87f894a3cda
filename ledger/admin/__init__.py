"""The ledger as a whole: backup, export, restore and verify, and writing files."""
