"""The append-only, hash-chained stream, and the personal details beside it."""
