include "joins.pxi"
