"""A sitting at a lesson, for any front end: a typed line in, blocks and the next prompt out."""
