"""Least squares in exact arithmetic."""
