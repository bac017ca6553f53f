"""Tables in any file format, as rows whose columns have known roles."""
