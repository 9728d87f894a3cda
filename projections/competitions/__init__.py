"""The arithmetic of leagues, cups and series. No rating depends on it.

A `Scheme` says how a competition is scored. From it and the games, `table` gives each entrant's
record and rank, with ties broken by `tie_breaks`; `bracket` gives a cup's ties, stage by stage;
`series` adds up evenings. Every figure keeps the terms that it is the sum of, so that it can be
explained. Nothing here pairs a round.
"""
