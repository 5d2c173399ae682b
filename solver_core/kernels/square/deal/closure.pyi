def use_wide_instructions(wanted: bool) -> None:
    """AVX2 is used where the processor has it. The tests turn it off to run the portable code too."""
