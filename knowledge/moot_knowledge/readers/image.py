"""A photograph or a scan of printed pages, read by OCR."""

import io
from collections.abc import Iterator

from PIL import Image, ImageOps, UnidentifiedImageError

from moot_knowledge.readers.content import Content
from moot_knowledge.readers.file_text import Unreadable
from moot_knowledge.readers.pdf.pages import gather
from moot_knowledge.readers.pdf.sheet import MOST_PIXELS, Page

MAX_PIXELS = 80_000_000  # Pillow itself warns a little above this
TOO_LARGE = f"it is too large: over {MAX_PIXELS // 10**6} million pixels. Scale it down"


def read(data: bytes, encoding: str | None) -> Iterator[Content]:
    try:
        file = Image.open(io.BytesIO(data), formats=("PNG", "JPEG", "TIFF", "WEBP"))
    except Image.DecompressionBombError as error:
        raise Unreadable(TOO_LARGE) from error
    except UnidentifiedImageError as error:
        raise Unreadable("it is corrupt, or not a picture") from error
    # The further frames of other formats are previews or an animation.
    count = getattr(file, "n_frames", 1) if file.format == "TIFF" else 1
    yield gather((Page([], [], _picture(file, n)) for n in range(count)), count).content()


def _picture(file: Image.Image, frame: int) -> Image.Image:
    file.seek(frame)
    if file.width * file.height > MAX_PIXELS:
        raise Unreadable(TOO_LARGE)
    across, down = map(float, file.info.get("dpi", (1, 1)))
    picture = ImageOps.exif_transpose(file)
    if picture.mode.startswith("I;16"):
        picture = picture.convert("I").point(lambda value: value / 256)
    if picture.has_transparency_data:
        picture = Image.alpha_composite(
            Image.new("RGBA", picture.size, "white"), picture.convert("RGBA")
        )
    # A fax has pixels twice as high as wide.
    height = picture.height * (2 if down and 1.8 < across / down < 2.2 else 1)
    scale = min(1, (MOST_PIXELS / (picture.width * height)) ** 0.5)
    return picture.convert("RGB").resize((round(picture.width * scale), round(height * scale)))
