"""The static site: the ranking, a page for each player and event, the rules and the log."""
