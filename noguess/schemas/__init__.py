"""The parameters and the fields of replies that several operations share."""
