/* Tile maps from C: the size macro suffices, misuse gives error codes, and the answers agree with each
 * other. It prints two dungeons, which are compared with the command's. */

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hedgerow.h"

#define GIVES(status, call)           \
  do {                                \
    HedgerowStatus got = (call);      \
    assert(got == HEDGEROW_##status); \
  } while (0)

static bool is_blocked(void *map, HedgerowCell tile) {
  bool answer;
  GIVES(OK, hedgerow_tiles_is_blocked(map, tile, &answer));
  return answer;
}

static HedgerowCell tile_at(size_t nth, uint16_t columns) {
  const HedgerowCell tile = {(uint16_t)(nth % columns), (uint16_t)(nth / columns)};
  return tile;
}

/* Exact lengths from the heap, so that the sanitizer sees any overrun. */
static void explore(uint16_t columns, uint16_t rows, int dungeon, uint8_t side) {
  const size_t tiles = (size_t)columns * rows, bytes = HEDGEROW_TILES_BYTES(columns, rows);
  void *map = malloc(bytes);
  uint16_t *distances = malloc(tiles * sizeof *distances);
  HedgerowCell *path = malloc(tiles * sizeof *path);
  HedgerowDoorway *doors = malloc(2 * tiles * sizeof *doors);
  uint8_t *fog = calloc(tiles, 1);
  size_t first = 0, far = 0, count, diagonal_count;
  assert(map && distances && path && doors && fog);

  GIVES(OK, hedgerow_tiles_init(map, bytes, columns, rows));
  GIVES(OK, hedgerow_tiles_dig(map, dungeon, side, columns));
  while (is_blocked(map, tile_at(first, columns))) first++;
  const HedgerowCell goal = tile_at(far = first, columns);
  GIVES(OK, hedgerow_tiles_distances(map, goal, side, HEDGEROW_UNREACHED, distances, tiles));
  for (size_t nth = 0; nth < tiles; nth++) {
    if (distances[nth] != HEDGEROW_UNREACHED && distances[nth] > distances[far]) far = nth;
  }
  const HedgerowCell start = tile_at(far, columns);
  GIVES(OK, hedgerow_tiles_path(map, start, goal, side, true, path, tiles, &diagonal_count));
  GIVES(OK, hedgerow_tiles_path(map, start, goal, side, false, path, tiles, &count));
  assert(count == distances[far] + 1u && diagonal_count <= count && path[count - 1].x == goal.x);

  GIVES(OK, hedgerow_tiles_look(map, start, 255, fog, tiles));
  GIVES(OK, hedgerow_tiles_look(map, goal, 255, fog, tiles));
  assert(fog[far] != HEDGEROW_UNSEEN);
  for (size_t nth = 0; nth < tiles; nth++) {
    bool is_clear;
    GIVES(OK, hedgerow_tiles_line_of_sight(map, tile_at(nth, columns), goal, &is_clear));
    assert(is_blocked(map, tile_at(nth, columns)) || is_clear == (fog[nth] == HEDGEROW_VISIBLE));
  }

  GIVES(OK, hedgerow_tiles_doorways(map, start, goal, 1, doors, 2 * tiles, &count));
  if (count > 0) {
    GIVES(OK, hedgerow_tiles_set_blocked(map, doors[0].first, true));
    GIVES(ERROR_NO_PATH, hedgerow_tiles_path(map, start, goal, 1, true, path, tiles, &count));
  }
  free(map), free(distances), free(path), free(doors), free(fog);
}

/* A maze of this size has more jump points than its memory holds. */
static void copy_a_maze(void) {
  static HEDGEROW_MEMORY(maze, HEDGEROW_MAZE_BYTES(200, 200));
  static HEDGEROW_MEMORY(map, HEDGEROW_TILES_BYTES(401, 401));
  static uint8_t fog[200 * 200];
  const HedgerowCell corner = {0, 0}, beside = {1, 0}, last = {199, 199}, start = {1, 1}, goal = {399, 399};
  size_t cells, tiles;
  bool is_open, is_clear;

  GIVES(OK, hedgerow_maze_init(maze, sizeof maze, HEDGEROW_GRID_SQUARE, 200, 200));
  GIVES(OK, hedgerow_maze_carve(maze, HEDGEROW_BACKTRACKER, 1));
  GIVES(OK, hedgerow_tiles_init(map, sizeof map, 400, 401));
  GIVES(ERROR_BAD_VALUE, hedgerow_tiles_copy_maze(map, maze));
  GIVES(OK, hedgerow_tiles_init(map, sizeof map, 401, 401));
  GIVES(ERROR_NOT_READY, hedgerow_tiles_copy_maze(map, map));
  GIVES(OK, hedgerow_tiles_copy_maze(map, maze));
  GIVES(ERROR_TOO_SHORT, hedgerow_maze_shortest_path(maze, corner, last, NULL, 0, &cells));
  GIVES(ERROR_TOO_SHORT, hedgerow_tiles_path(map, start, goal, 1, false, NULL, 0, &tiles));
  assert(tiles == 2 * cells - 1);

  GIVES(OK, hedgerow_maze_look(maze, corner, 3, fog, sizeof fog));
  GIVES(OK, hedgerow_maze_is_open(maze, corner, beside, &is_open));
  GIVES(OK, hedgerow_maze_line_of_sight(maze, corner, beside, &is_clear));
  assert(is_clear == is_open && is_open == (fog[1] == HEDGEROW_VISIBLE));

  GIVES(ERROR_TOO_SHORT, hedgerow_tiles_look(map, start, 3, fog, sizeof fog));
  GIVES(ERROR_OUTSIDE, hedgerow_maze_look(maze, goal, 3, fog, sizeof fog));
  GIVES(ERROR_BAD_VALUE, hedgerow_tiles_path(map, start, goal, 0, false, NULL, 0, &tiles));
  GIVES(ERROR_BAD_VALUE, hedgerow_tiles_dig(map, 2, 1, 1));
  GIVES(ERROR_BAD_VALUE, hedgerow_tiles_dig(map, HEDGEROW_DUNGEON_CAVE, 0, 1));
  GIVES(ERROR_TOO_SHORT, hedgerow_tiles_init(map, 1000, 401, 401));
}

int main(void) {
  static HEDGEROW_MEMORY(map, HEDGEROW_TILES_BYTES(60, 30));
  const uint16_t sides[] = {4, 5, 17, 33, 70};
  for (int nth = 0; nth < 100; nth++) explore(sides[nth % 5], sides[nth / 5 % 5], nth / 25 % 2, 1 + nth / 50);
  copy_a_maze();

  GIVES(OK, hedgerow_tiles_init(map, sizeof map, 60, 30));
  for (int dungeon = HEDGEROW_DUNGEON_CAVE; dungeon <= HEDGEROW_DUNGEON_ROOMS; dungeon++) {
    GIVES(OK, hedgerow_tiles_dig(map, dungeon, 2, 7));
    for (size_t nth = 0; nth < 60 * 30; nth++) {
      printf("%d%c", is_blocked(map, tile_at(nth, 60)), nth % 60 == 59 ? '\n' : ',');
    }
  }
  return 0;
}
