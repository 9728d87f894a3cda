"""Games and players as a spreadsheet holds them: a table with a row for each.

`game_columns` has the words of a games file's header, and `games_header` settles what each column
is. `games` reads the rows, with `headings` for the lines between them and `both_sides` for a file
that tells each game twice. `left_over` asks about what was not used.
"""
