"""What operators see: metrics, statistics and the request log."""
