"""Numbers, rounding and the formula tree, with its grammar and printers. Knows no statistics."""
