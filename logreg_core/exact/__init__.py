"""Solutions rather than training runs: minima, the maximum-likelihood fit and its inference."""
