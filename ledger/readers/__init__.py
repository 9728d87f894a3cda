"""Files in, records with their source lines out. Nothing here knows of a ledger.

`files.read_files` opens each file as a `Source` and gives it to the first `Reader` that recognises
it. The reader returns a `Reading`: the records, each bad row, and whatever it doubted or left
unused. A format lives in one of `tables`, `chess`, `bloodbowl` and `bridge`, and is built from
the helpers in `parsing`.
"""
