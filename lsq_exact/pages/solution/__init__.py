"""A worked solution, as a page or as JSON."""
