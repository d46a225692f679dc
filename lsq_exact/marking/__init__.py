"""Typed answers: verdicts, carried errors and slips."""
