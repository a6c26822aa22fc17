"""Text reuse: finding parallels and allusions, summing them up, and collating witnesses."""
