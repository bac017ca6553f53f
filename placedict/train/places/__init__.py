"""Compiling and checking the built-in places: python -m placedict.train.places --help"""
