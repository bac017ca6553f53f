"""Checking a MeCab user dictionary, whoever made it."""
