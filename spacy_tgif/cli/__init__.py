"""The command line. Each command is a thin Typer function in a module of its own."""
