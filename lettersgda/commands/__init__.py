"""The subcommands. Each has `add_arguments(parser)` and `run(arguments)`, and imports heavy things in `run`."""
