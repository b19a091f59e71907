"""English that treebanks lack, made by transforming sentences whose analysis is known."""
