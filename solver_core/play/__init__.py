"""Games played on known layouts: to check a board, count its clicks, grade a player or measure a policy."""
