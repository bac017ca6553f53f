"""Rebuilding the recogniser and the linker: python -m placedict.train.tagging DATA VECTORS

It trains in bfloat16, which is slow on a processor that lacks it.
"""
