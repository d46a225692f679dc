"""Worksheets and their keys."""
