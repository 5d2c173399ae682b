"""Programs that write the generated pages of the manual."""
