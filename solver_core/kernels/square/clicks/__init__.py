"""How few clicks clear a layout: ZiNi in zini.pxd, and the true minimum in search.pxd."""
