"""New numbers for an exercise: how they are constructed, and what they must satisfy."""
