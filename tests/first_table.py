from lsq_exact.tables.rows import read_tables


def read_rows(path, sheet=None):
    """The rows of a text table, or of a workbook's first sheet, with the cells left as text."""
    table = next(read_tables(path, sheet))
    return table.part(0, len(table.records))
