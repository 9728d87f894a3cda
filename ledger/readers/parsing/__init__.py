"""What every format is made of, from the outside in.

`archives` and `workbooks` open containers; `decoding` makes text of bytes; `delimited`, `markup`
and `toml_lines` give text its structure; `headers` finds a `table`; `cells`, `dates`, `decimals`,
`game_results` and `people` read one value. A bad value raises `BadCell` and spoils its row. A file
that cannot be trusted at all, or is over one of the `limits`, raises `Unreadable`.
"""
