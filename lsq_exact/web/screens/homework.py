"""Checking homework."""
