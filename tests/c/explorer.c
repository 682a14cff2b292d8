/* Carves, solves and explores a maze, and prints what the command-line tool must print too. */

#include <stdio.h>

#include "hedgerow.h"

#define SIDE 16
#define TRY(call) \
  if ((call) != HEDGEROW_OK) return 1

static HEDGEROW_MEMORY(maze, HEDGEROW_MAZE_BYTES(SIDE, SIDE));
static HEDGEROW_MEMORY(explorer, HEDGEROW_EXPLORER_BYTES(SIDE, SIDE));
static HedgerowCell path[SIDE * SIDE];

static bool sees_wall(HedgerowAction pose, int turn) {
  static const int RIGHT[] = {0, 1, 0, -1}, DOWN[] = {-1, 0, 1, 0};
  const int side = (pose.heading + turn) % 4;
  const HedgerowCell here = {pose.position.x, (uint16_t)(SIDE - 1 - pose.position.y)};
  const HedgerowCell beyond = {(uint16_t)(here.x + RIGHT[side]), (uint16_t)(here.y + DOWN[side])};
  bool is_open = false;
  hedgerow_maze_is_open(maze, here, beyond, &is_open);
  return !is_open;
}

int main(void) {
  const HedgerowCell first = {0, 0}, last = {SIDE - 1, SIDE - 1};
  size_t count;
  TRY(hedgerow_maze_init(maze, sizeof maze, HEDGEROW_GRID_SQUARE, SIDE, SIDE));
  TRY(hedgerow_maze_carve(maze, HEDGEROW_BACKTRACKER, 7));
  TRY(hedgerow_maze_shortest_path(maze, first, last, path, SIDE * SIDE, &count));
  printf("path cells %u\n", (unsigned)count);
  TRY(hedgerow_maze_flood_fill(maze, first, NULL, 0, &count));
  printf("flooded cells %u\n", (unsigned)count);

  const HedgerowCourse course = {SIDE, SIDE, {0, 0}, HEDGEROW_NORTH};
  HedgerowAction action = {.kind = HEDGEROW_ACTION_LOOK};
  unsigned moves = 0;
  TRY(hedgerow_maze_carve_contest(maze, 7));
  TRY(hedgerow_explorer_init(explorer, sizeof explorer, course, NULL, 0));
  while (action.kind == HEDGEROW_ACTION_LOOK || action.kind == HEDGEROW_ACTION_MOVE) {
    TRY(hedgerow_explorer_sense(explorer, sees_wall(action, HEDGEROW_TURN_LEFT), sees_wall(action, HEDGEROW_TURN_NONE),
                                sees_wall(action, HEDGEROW_TURN_RIGHT)));
    do {
      TRY(hedgerow_explorer_think(explorer, &action));
    } while (action.kind == HEDGEROW_ACTION_THINKING);
    moves += action.kind == HEDGEROW_ACTION_MOVE;
  }
  printf("search moves %u\n", moves);
  return action.kind != HEDGEROW_ACTION_DONE;
}
