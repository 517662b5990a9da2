"""Hand-written rules beside the base model. `table.py` lists them all, and each smell's are in its own file."""
