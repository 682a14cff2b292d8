"""Prints a Tiled map as `--format tiles` does, from the pictures that a loader finds."""

import sys
from pathlib import Path

import pygame
import pytiled_parser
import pytmx

SIDE = 16
SYMBOLS = {"1f3d2b": "#", "f3f6e8": " ", "f08c1a": "*"}
Loaded = tuple[list[list[pygame.Surface]], list[tuple[str, float, float]]]


def by_pytmx(path: Path) -> Loaded:
    level = pytmx.load_pygame(str(path))
    tiles = [[level.images[gid] for gid in row] for row in level.layers[0].data]
    return tiles, [(end.name, end.x, end.y) for end in level.objects]


def by_pytiled_parser(path: Path) -> Loaded:
    level = pytiled_parser.parse_map(path)
    (maze, ends), picture = level.layers, level.tilesets[1].image
    assert isinstance(maze, pytiled_parser.TileLayer) and maze.data and picture
    assert isinstance(ends, pytiled_parser.ObjectLayer)
    strip = pygame.image.load(path.parent / picture)
    cut = [strip.subsurface(x, 0, SIDE, SIDE) for x in range(0, 3 * SIDE, SIDE)]
    tiles = [[cut[gid - 1] for gid in row] for row in maze.data]
    return tiles, [(end.name, *end.coordinates) for end in ends.tiled_objects]


pygame.display.set_mode((1, 1))
load = {"pytmx": by_pytmx, "pytiled-parser": by_pytiled_parser}[sys.argv[1]]
tiles, ends = load(Path(sys.argv[2]))
rows = [
    [SYMBOLS[bytes(tile.get_at((0, 0))[:3]).hex()] for tile in row] for row in tiles
]
for name, x, y in ends:
    rows[int(y) // SIDE][int(x) // SIDE] = name[0].upper()
print("\n".join(map("".join, rows)))
