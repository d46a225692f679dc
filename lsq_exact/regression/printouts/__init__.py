"""Pasted computer output, read as statistics. What each program calls things is in labels.toml."""

from lsq_exact.regression.printouts.printout import Printout, read_printout

__all__ = ["Printout", "read_printout"]
