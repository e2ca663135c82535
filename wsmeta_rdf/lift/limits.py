"""The limits on input, each set well above real use.

libxml2 holds three more for XML: elements nest at most 256 deep, one text is at most 10 MB, and
entities may grow a file past 1 MB to at most five times its size.
"""

# Past one of these, a file is refused.
MAX_FILE_BYTES = 256 * 2**20
MAX_DOCUMENTS = 5_000  # The files that one source may draw in, through any chain of references.

# Past one of these, the deepest leaves are cut and a warning says so.
MAX_DEPTH = 100  # Levels of nested types or schemas.
MAX_LEAVES = 10_000  # Among the inputs, or among the outputs, of one operation.
MAX_EXPANSION = 300_000  # Leaves and enclosing elements of one source, shared evenly by its operations.
MAX_REPEATS_IF_CUT = 500  # A message that is cut ends where this many leaves have repeated a declaration.

# With `--fetch`, for one source and all that it refers to.
MAX_FETCHES = 200
MAX_FETCH_BYTES = 64 * 2**20
MAX_FETCH_SECONDS = 60.0
