"""Work on many items: its plans, how results are packed, and files that can be resumed."""
