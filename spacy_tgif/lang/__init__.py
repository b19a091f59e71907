"""A folder of data for each language, their loader, and what is true of the spelling of all."""
