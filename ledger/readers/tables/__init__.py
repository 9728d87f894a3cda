"""Games and players as a spreadsheet holds them: a table with a row for each.

`game_columns` has the words of a games file's header, and `games_header` settles what each column
is, with `score_columns` and `name_cells` for what no title names. `game_rows` then reads each row,
with `outcomes`, `headings` and `side_order` for its parts. `both_sides` joins a game that is told
twice, `grouping` makes events of the games, and `marks` and `left_over` ask about what was not
used.
"""
