"""The subject: data, formulas, slips, models, inference and diagnostics."""
