"""Readers that turn clauses into typed claims. None of them knows the true value."""
