"""The command line. Each command has a module with `configure(parser)` and `run(arguments)`."""
