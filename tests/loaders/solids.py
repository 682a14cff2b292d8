"""Checks Hedgerow's STL files with trimesh, and its DXF files with ezdxf and Shapely."""

import json
import subprocess
from itertools import product

import trimesh
from ezdxf import recover, units
from ezdxf.entities.polyline import Polyline
from shapely import LineString, Polygon

GRIDS = ["square", "hex", "triangle", "polar"]
SHAPES = ["--openings", "--braid 1 --rooms 1", "--shape ring", "--text Ab"]
CELL = 12
WALL = 1.5


def generate(flags: str, file: str) -> None:
    sizes = f"--cell-size {CELL} --wall-thickness {WALL}"
    command = f"hedgerow generate --seed 5 {flags} {sizes} -o {file}"
    subprocess.run(command.split(), check=True)


def check_solid(flags: str) -> None:
    generate(flags, "maze.stl")
    mesh = trimesh.load_mesh("maze.stl")
    assert mesh.is_volume and mesh.body_count == 1, flags


def check_outlines(flags: str) -> None:
    """Each passage of a square maze must be clear, and each wall in the way."""
    generate(flags, "maze.dxf")
    drawing, auditor = recover.readfile("maze.dxf")
    assert not auditor.has_errors and drawing.units == units.MM, flags
    parts = {}
    for layer in ["WALLS", "BASE"]:
        found = drawing.modelspace().query(f'*[layer=="{layer}"]')
        lines = [line for line in found if isinstance(line, Polyline)]
        assert len(lines) == len(found), flags
        assert all(line.is_closed for line in lines), flags
        rings = [Polygon([point.xyz[:2] for point in line.points()]) for line in lines]
        assert rings and all(ring.is_valid for ring in rings), flags
        parts[layer] = rings
    walls = Polygon()
    for ring in parts["WALLS"]:
        walls = walls.symmetric_difference(ring)
    assert not any(walls.intersects(ring) for ring in parts["BASE"]), flags
    if flags != "--grid square --openings":
        return

    generate(flags, "maze.json")
    with open("maze.json", encoding="utf-8") as file:
        maze = json.load(file)
    left, _, _, top = walls.bounds
    centres = [
        (left + WALL / 2 + CELL * x, top - WALL / 2 - CELL * y)
        for x, y in (cell["center"] for cell in maze["cells"])
    ]
    for (a, here), (b, there) in product(enumerate(centres), repeat=2):
        step = LineString([here, there])
        if a < b and step.length < 1.1 * CELL:
            assert step.intersects(walls) != ([a, b] in maze["passages"]), (a, b)


def main() -> None:
    for grid, shape in product(GRIDS, SHAPES):
        size = " --columns 14 --rows 12" if "rooms" in shape else ""
        check_solid(f"--grid {grid} {shape}{size}")
        check_outlines(f"--grid {grid} {shape}{size}")
    for grid in GRIDS[:3]:
        check_solid(f"--grid {grid} --wrap --openings")


if __name__ == "__main__":
    main()
