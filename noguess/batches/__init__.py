"""Batches: the plan of each kind, how results are packed for a store, and files that can be resumed."""
