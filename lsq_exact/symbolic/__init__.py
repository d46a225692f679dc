"""Derivations, proofs and the equivalence of algebra. The only importer of SymPy."""
