"""One document model, the pages built from it, and a renderer for each format."""
