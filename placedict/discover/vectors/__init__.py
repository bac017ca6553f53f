"""Word vectors: training them, searching them, and the published ratios."""
