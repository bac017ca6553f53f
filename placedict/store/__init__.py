"""All of placedict's SQL. Functions here take an open store, and those that write expect a transaction."""

from placedict.runtime.own_process import hiding

# sqlite-utils loads these only to know their types, which takes longer than a quick command.
with hiding("numpy", "pandas"):
    from placedict.store.connection import Store, is_writable, open_store, transaction

__all__ = ["Store", "is_writable", "open_store", "transaction"]
