"""Mixed traffic from several keys, while processes are killed and paused and Redis fails over."""
