"""Each kind of written answer: its wording in a TOML file, and its judge in a module."""
