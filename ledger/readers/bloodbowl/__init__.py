"""The NAF's formats: its match archive as CSV, and a tournament's report as XML."""
