"""The `evisift` command. Its commands and flags are public; its Python modules are internal."""
