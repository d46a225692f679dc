"""A user's CSV file or workbook, read as rows of text or as exact columns."""
