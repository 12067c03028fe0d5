"""One invariant a file. Each yields its violations, in words."""
