"""Every formula, written once. `table.py` puts together those of each model."""
