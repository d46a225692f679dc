"""Exercises, lessons, progress, variants and the marking of a class."""
