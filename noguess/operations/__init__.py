"""What the product does, a module for each operation: its parameters, its task and its reply."""
