"""The built-in formats: every module here that defines `READER` is one."""
