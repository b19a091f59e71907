"""Records from the rows of CSV, Excel and Parquet files."""
