"""A class's answers: the quiz they fill in, the files they come back in, and their marks."""
