"""The state of a line of reasoning, and the searches for its next step. Begin with reasoner.pyi."""
