"""Step 4: the part that each mention plays in the claim, added to it as further tags."""
