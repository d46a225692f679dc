"""A renderer for each format. They know the document model and nothing of the subject."""
