"""Java text to declarations as plain data. Does no I/O and never raises on bad Java."""
