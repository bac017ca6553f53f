"""Decisions, and the queues and evidence that lead to them. Nothing here knows about the screen."""
