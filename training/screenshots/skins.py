"""Random skins: the colours, borders, digits and icons with which a program might draw its cells."""

from collections.abc import Sequence
from pathlib import Path
from random import Random

from PIL import Image, ImageDraw, ImageFilter

from training.screenshots import icons
from training.screenshots.icons import BLACK, WHITE, Colour
from training.screenshots.lettering import STROKES, font_mask, pixelled, stroke_mask

SIDE = 64
"""Cells are drawn at this size, and then scaled."""

STYLES = ("bevelled", "gapped", "lined", "chequered", "glossy")
CUSTOMARY_INKS = [
    (10, 30, 235),
    (10, 125, 20),
    (235, 20, 20),
    (20, 10, 125),
    (130, 15, 10),
    (5, 130, 130),
    (15, 15, 15),
    (120, 120, 120),
]


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue


def any_colour(random: Random) -> Colour:
    return random.randrange(256), random.randrange(256), random.randrange(256)


def brightness(colour: Colour) -> float:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def standing_out(colour: Colour, face: Colour, by: float) -> Colour:
    """The colour, made lighter or darker until its brightness differs enough from the face's."""
    away = BLACK if brightness(face) > 120 else WHITE
    while abs(brightness(colour) - brightness(face)) < by:
        colour = mixed(colour, away, 0.15)
    return colour


class Skin:
    """One way to draw cells. `fonts` are those that it may choose from; with none, it uses Pillow's."""

    def __init__(self, random: Random, fonts: Sequence[Path] = (), style: str | None = None) -> None:
        self.random = random
        self.style = style or random.choice((*STYLES, "bevelled"))
        self._choose_faces()
        self._choose_glyphs(fonts)

    def _choose_faces(self) -> None:
        random, between = self.random, self.random.uniform
        grey = random.randint(20, 85) if random.random() < 0.3 else random.randint(165, 245)
        self.opened = mixed((grey, grey, grey), any_colour(random), random.choice([0, 0.08, 0.3]))
        if self.style == "bevelled":
            self.hidden = mixed(self.opened, WHITE, random.choice([0, between(0, 0.3)]))
        else:
            tinted = mixed(self.opened, any_colour(random), between(0, 1))
            self.hidden = standing_out(tinted, self.opened, between(25, 90))
        self.line = standing_out(self.opened, self.opened, between(15, 90))
        if self.style == "gapped" and random.random() < 0.6:
            self.line = mixed(self.opened, WHITE if grey > 120 else BLACK, between(0.6, 1))
        self.line_width, self.bevel = random.randint(2, 5), random.randint(4, 9)
        self.light, self.shade = between(0.25, 1), between(0.25, 0.55)
        self.corner = random.choice([0, 0, 4, 8, 13])
        self.sheen = icons.sheen(random) if self.style == "glossy" or random.random() < 0.15 else None
        self.chequer = between(0.035, 0.07) if grey > 120 else between(0.12, 0.2)

    def _choose_glyphs(self, fonts: Sequence[Path]) -> None:
        random, between = self.random, self.random.uniform
        self.font = random.choice(fonts) if fonts else None
        self.stroked = random.random() < (0.6 if self.style == "bevelled" else 0.15)
        self.weight, self.boldness = between(0.14, 0.25), random.choice([0, 0, 0, 1, 2])
        self.pixel_rows = random.choice([0, 0, 9, 10, 10, 12]) if self.stroked else 0
        self.digit_height = between(0.5, 0.72) if self.stroked else between(0.29, 0.78)
        self.stretch = (
            random.choice([1, between(0.65, 1.1)])
            if self.stroked
            else random.choice([1, 1, between(0.85, 1.35)])
        )
        self.icon_size = random.choice([between(0.3, 0.9), between(0.55, 0.75)])
        self.offset = between(-0.04, 0.04), between(-0.05, 0.05)
        self.shadowed = random.random() < 0.1
        inks = random.choice(
            [
                [mixed(ink, any_colour(random), between(0, 0.3)) for ink in CUSTOMARY_INKS],
                [mixed(ink, any_colour(random), between(0, 0.1)) for ink in CUSTOMARY_INKS],
                [any_colour(random) for _ in CUSTOMARY_INKS],
                [mixed(random.choice([BLACK, WHITE]), any_colour(random), 0.2)] * len(CUSTOMARY_INKS),
            ]
        )
        self.inks = [standing_out(ink, self.opened, between(25, 70)) for ink in inks]
        plain = standing_out(random.choice([BLACK, WHITE, any_colour(random)]), self.hidden, 70)
        red = mixed((240, 15, 10), any_colour(random), between(0, 0.25))
        self.cloth = red if random.random() < 0.65 and abs(red[0] - self.hidden[0]) > 25 else plain
        self.pole = random.choice([self.cloth, plain, standing_out(BLACK, self.hidden, 50)])
        if random.random() < 0.12:
            self.cloth = standing_out(any_colour(random), self.hidden, 50)

    def face(self, hidden: bool, odd: bool = False, colour: Colour | None = None) -> Image.Image:
        """An empty cell. `odd` picks the darker squares of a chequer."""
        colour = colour or (self.hidden if hidden else self.opened)
        if self.style == "chequered":
            return Image.new("RGB", (SIDE, SIDE), mixed(colour, BLACK, self.chequer * odd))
        tile = Image.new("RGB", (SIDE, SIDE), self.line)
        draw, last, inset = ImageDraw.Draw(tile), SIDE - 1, self.line_width
        if self.style == "gapped":
            draw.rounded_rectangle((inset, inset, last - inset, last - inset), self.corner, colour)
        elif self.style == "bevelled" and hidden:
            draw.rectangle((0, 0, last, last), mixed(colour, BLACK, self.shade))
            draw.polygon([(0, 0), (last, 0), (0, last)], mixed(colour, WHITE, self.light))
            draw.rectangle((self.bevel, self.bevel, last - self.bevel, last - self.bevel), colour)
        else:
            draw.rectangle((inset, inset, last, last), colour)
        if self.sheen and hidden:
            tile.paste(self.sheen, mask=self.sheen)
        return tile

    def write(self, tile: Image.Image, text: str, ink: Colour, height: float | None = None) -> Image.Image:
        if self.stroked and text in STROKES:
            mask = stroke_mask(text, self.weight, self.random)
            mask = pixelled(mask, self.pixel_rows) if self.pixel_rows else mask
        else:
            mask = font_mask(text, self.font, self.boldness)
        rows = round((height or self.digit_height) * SIDE)
        columns = min(round(mask.width * rows / mask.height * self.stretch), round(0.8 * SIDE))
        mask = mask.resize((max(columns, 2), rows), Image.Resampling.BILINEAR)
        left, top = self._corner_of(mask)
        if self.shadowed:
            tile.paste(mixed(ink, BLACK, 0.7), (left + 2, top + 2), mask.filter(ImageFilter.BoxBlur(1)))
        tile.paste(ink, (left, top), mask)
        return tile

    def stamp(self, tile: Image.Image, icon: Image.Image, size: float | None = None) -> Image.Image:
        side = round((size or self.icon_size) * SIDE)
        icon = icon.resize((round(side * self.random.uniform(0.85, 1.05)), side), Image.Resampling.BILINEAR)
        tile.paste(icon, self._corner_of(icon), icon)
        return tile

    def _corner_of(self, glyph: Image.Image) -> tuple[int, int]:
        x, y = self.offset
        return round((SIDE - glyph.width) / 2 + x * SIDE), round((SIDE - glyph.height) / 2 + y * SIDE)

    def cell(self, symbol: str, odd: bool = False) -> Image.Image:
        """Draws a digit, `?` for a hidden cell, `F` for a flag or `*` for a mine."""
        tile = self.face(symbol in "?F", odd)
        if symbol == "F":
            return self.stamp(tile, icons.flag(self.cloth, self.pole, self.random))
        if symbol == "*":
            return self.stamp(tile, icons.mine(standing_out(BLACK, self.opened, 90), self.random))
        return tile if symbol in "?0" else self.write(tile, symbol, self.inks[int(symbol) - 1])
