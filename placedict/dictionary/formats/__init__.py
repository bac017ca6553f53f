"""Reading user dictionaries, ours or anyone's. One module for each kind of file."""
