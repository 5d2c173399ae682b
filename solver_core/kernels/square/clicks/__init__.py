"""How few clicks clear a layout."""
