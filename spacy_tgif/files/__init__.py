"""Reading users' files, and writing files and terminals safely."""
