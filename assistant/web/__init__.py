"""The page for the phones at the table, and the server that gives it to them."""
