import pytest

from rules_index.model.blocks import Block
from rules_index.parse.tables import to_table


@pytest.mark.parametrize(("first", "is_header"), [(("Paved:", "5 carts"), False), (("Road", "Limit"), True)])
def test_a_list_of_labels_has_no_header_row(first, is_header):
    table = to_table(Block("", form="table", rows=(first, ("Dirt:", "2 carts"), ("Ford:", "1 cart"))))
    assert (table.headers == first, len(table.rows)) == (is_header, 3 - is_header)
