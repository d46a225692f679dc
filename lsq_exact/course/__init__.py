"""Exercise files, and the built-in course."""
