"""A marked class's folder: marks, feedback and a summary."""
