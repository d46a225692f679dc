"""Where answers come from and grades go: Moodle, Canvas, forms and tables, and reports."""
