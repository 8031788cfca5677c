"""How much input is accepted. Each limit is far above real use."""

MAX_POINTS = 100_000  # in one drawing
MAX_COORDINATE = 1e100  # squares of distances must not overflow
MAX_PIXELS = (
    80_000_000  # in one picture; a phone's “64 megapixels” are 9248 × 6936, which is more than 64 million
)
MAX_MARKS = 5_000  # separate pieces of ink in one picture
MAX_SET_PIXELS = 2_000_000_000  # in all the pictures of one file or folder
MAX_LABEL_LENGTH = 100  # characters, in a label or a writer's name
MAX_FILE_BYTES = 500_000_000
MAX_LINE_BYTES = 10_000_000  # one drawing, or one row of a table
MAX_UNPACKED_BYTES = 1_000_000_000  # all that a zip holds
MAX_PICTURE_BYTES = 100_000_000  # one picture file
MAX_FILES = 500_000  # in a folder or a zip
MAX_ZIPS_IN_ZIPS = 3
MAX_UNPACKED_IN_ALL = 5_000_000_000  # bytes, in the zips of a whole group
MAX_NESTING = 32  # folders in folders, or brackets in brackets on a line of JSON
CHECK_SECONDS = 60  # for one of a student's exercises or tasks
MAX_COLUMNS = 100_000  # in a table
