"""How much input is accepted. Each limit is far above real use; past it, we refuse."""

MAX_FILE_BYTES = 250_000_000
MAX_ROWS = 2_000_000  # in a file
MAX_COLUMNS = 10_000
MAX_CELLS = 12_000_000
MAX_WORKBOOK_BYTES = 50_000_000  # of an .xlsx file, once unzipped
MAX_WORKBOOK_CELLS = 1_000_000

MAX_LIST_LENGTH = 200_000  # characters, in a typed list of numbers
MAX_DIGITS = 100  # in one written number
MAX_EXPONENT = 300  # a written number is 0, or lies between 1e-300 and 1e300 in size

# Statistics adds up squares, and floats run from about 1e-308 to 1e308.
MAX_SUM_OF_SQUARES = 1e307
MIN_SPREAD = 1e-153  # between a column's largest and smallest value, unless they are equal
