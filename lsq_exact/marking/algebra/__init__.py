"""Typed derivatives, normal equations and formulas, decided exactly."""
