from io import BytesIO

import pytest
from PIL import Image

from rules_index.errors import UmpireError
from rules_index.printed.originals import Original
from rules_index.read import limits, read_document
from rules_index.read.photographs import Photographs
from tests.read.files import zipped
from tests.read.test_scan import RULES, photograph, with_tesseract


def saved(image, form, **options):
    image.save(file := BytesIO(), form, **options)
    return file.getvalue()


@with_tesseract
def test_a_photograph_that_was_taken_sideways_is_read():
    exif = Image.Exif()
    exif[0x0112] = 6
    reading = read_document(saved(photograph().rotate(90, expand=True), "JPEG", exif=exif, quality=90), "a")
    assert (reading.format, [block.text for block in reading.blocks]) == ("jpg", RULES)
    assert "OCR" in reading.doubts[0]


def test_a_heic_is_decoded(request):
    (page,) = Photographs((request.path.parent / "grey.heic").read_bytes(), "a")
    assert (page.size, round(page.getpixel((5, 5))[0], -1)) == ((64, 96), 100)


def test_a_transparent_picture_is_put_on_white():
    (page,) = Photographs(saved(Image.new("RGBA", (4, 4)), "PNG"), "a")
    assert page.getpixel((0, 0)) == (255, 255, 255)


def test_packed_pictures_are_pages_in_the_order_of_their_numbers():
    content = zipped({f"page {n}.png": saved(Image.new("L", (n, 20)), "PNG") for n in (10, 2, 1)})
    assert [page.width for page in Photographs(content, "a")] == [1, 2, 10]
    assert Original(content, "a").image(3, 100).size == (50, 100)


def test_a_tiff_has_a_page_for_each_frame():
    content = saved(Image.new("1", (3, 3)), "TIFF", save_all=True, append_images=[Image.new("1", (4, 4))])
    assert [page.width for page in Photographs(content, "a")] == [3, 4]


def test_too_many_pixels(monkeypatch):
    monkeypatch.setattr(limits, "MAX_PIXELS", 10)
    with pytest.raises(UmpireError, match="pixels"):
        list(Photographs(saved(Image.new("L", (4, 4)), "PNG"), "a"))
