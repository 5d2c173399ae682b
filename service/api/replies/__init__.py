"""What HTTP adds to a result on its way out: headers for browsers, compression, streams and errors."""
