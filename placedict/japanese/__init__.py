"""Japanese text, and MeCab."""
