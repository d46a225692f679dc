"""Moodle: a question bank out, the Responses report back, and a file for the gradebook."""
