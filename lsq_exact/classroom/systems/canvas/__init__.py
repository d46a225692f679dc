"""Canvas: a QTI package out, the Student Analysis back, and a file for the gradebook."""
