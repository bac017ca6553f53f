"""Rebuilding the recogniser and the linker: python -m placedict.train.tagging DATA"""
