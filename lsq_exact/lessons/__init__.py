"""The lesson as a pure function, stored progress, and advice on what to do next."""
