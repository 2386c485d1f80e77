"""Blocks in, one parsed document out: outline, amendments, rulings and terms."""
