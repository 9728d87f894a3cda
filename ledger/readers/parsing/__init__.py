"""What every format is made of: containers, text, cells, dates and numbers."""
