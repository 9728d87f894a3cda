"""The rules: history in, ratings and their working out. No storage, terminal or clock.

`core` is the API that every rating system is written against, and each other package is one system,
or a part of one. `systems` finds them by name, and `conformance` tests what they all must promise.
"""
