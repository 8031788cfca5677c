"""How much input is accepted. Each limit is far above real use."""

MAX_POINTS = 100_000  # in one drawing
MAX_COORDINATE = 1e100  # squares of distances must not overflow
MAX_PIXELS = 64_000_000  # in one picture
MAX_LABEL_LENGTH = 100  # characters, in a label or a writer's name
MAX_FILE_BYTES = 1_000_000_000
