"""A visitor's own table: the file, the columns chosen from it, and the report of their fit."""
