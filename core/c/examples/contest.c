/* Carves a contest maze, then lets both mice explore it. It is C99, and C++ too. */

#include "hedgerow.h"

#if __STDC_HOSTED__
#include <stdio.h>
#else
int putchar(int character);
#endif

#define SIDE 16
#define TRY(call) \
  if ((call) != HEDGEROW_OK) return false

static HEDGEROW_MEMORY(maze, HEDGEROW_MAZE_BYTES(SIDE, SIDE));
static HEDGEROW_MEMORY(explorer, HEDGEROW_EXPLORER_BYTES(SIDE, SIDE));
static HEDGEROW_MEMORY(racer, HEDGEROW_RACER_BYTES(SIDE, SIDE));

static const HedgerowCourse COURSE = {SIDE, SIDE, {0, 0}, HEDGEROW_NORTH};

static void print(const char *text) {
  while (*text) putchar(*text++);
}

static void print_number(const char *label, size_t number) {
  size_t unit = 1;
  print(label);
  while (number / unit >= 10) unit *= 10;
  for (; unit > 0; unit /= 10) putchar('0' + (int)(number / unit % 10));
}

/* A real robot reads a sensor here. A maze counts y from the top, and a mouse from the bottom. */
static bool sees_wall(HedgerowAction pose, int turn) {
  static const int RIGHT[] = {0, 1, 0, -1}, DOWN[] = {-1, 0, 1, 0};
  const int side = (pose.heading + turn) % 4;
  const HedgerowCell here = {pose.position.x, (uint16_t)(SIDE - 1 - pose.position.y)};
  const HedgerowCell beyond = {(uint16_t)(here.x + RIGHT[side]), (uint16_t)(here.y + DOWN[side])};
  bool is_open = false;
  hedgerow_maze_is_open(maze, here, beyond, &is_open);
  return !is_open;
}

/* The control loop, which is the same for both mice. */
static bool explore(void *mouse, HedgerowStatus (*sense)(void *, bool, bool, bool),
                    HedgerowStatus (*think)(void *, HedgerowAction *)) {
  HedgerowAction action = {HEDGEROW_ACTION_LOOK, HEDGEROW_TURN_NONE, {0, 0}, HEDGEROW_NORTH, HEDGEROW_PHASE_SEEKING};
  size_t moves = 0;
  while (action.kind == HEDGEROW_ACTION_LOOK || action.kind == HEDGEROW_ACTION_MOVE) {
    TRY(sense(mouse, sees_wall(action, HEDGEROW_TURN_LEFT), sees_wall(action, HEDGEROW_TURN_NONE),
              sees_wall(action, HEDGEROW_TURN_RIGHT)));
    do {
      TRY(think(mouse, &action)); /* Keep the motors in hand between these calls. */
    } while (action.kind == HEDGEROW_ACTION_THINKING);
    /* Here a real robot makes action.turn, and for a move drives one cell. */
    moves += action.kind == HEDGEROW_ACTION_MOVE;
  }
  print_number("\nsearch moves ", moves);
  return action.kind == HEDGEROW_ACTION_DONE;
}

static bool carve(void) {
  static HedgerowCell path[SIDE * SIDE];
  const HedgerowCell first = {0, 0}, last = {SIDE - 1, SIDE - 1};
  size_t count;
  TRY(hedgerow_maze_init(maze, sizeof maze, HEDGEROW_GRID_SQUARE, SIDE, SIDE));
  TRY(hedgerow_maze_carve(maze, HEDGEROW_BACKTRACKER, 7));
  TRY(hedgerow_maze_shortest_path(maze, first, last, path, SIDE * SIDE, &count));
  print_number("path cells ", count);
  TRY(hedgerow_maze_flood_fill(maze, first, NULL, 0, &count));
  print_number("\nflooded cells ", count);
  TRY(hedgerow_maze_carve_contest(maze, 7));
  return true;
}

static bool race(void) {
  static const char *const NAMES[] = {"straight", "diagonal", "in45", "turn90", "in135",
                                      "turn180",  "out45",    "v90",  "out135", "spin"};
  static HedgerowCommand commands[SIDE * SIDE];
  HedgerowRun run;
  TRY(hedgerow_racer_init(racer, sizeof racer, COURSE, NULL, 0, hedgerow_half_size_robot()));
  if (!explore(racer, hedgerow_racer_sense, hedgerow_racer_think)) return false;
  TRY(hedgerow_racer_run(racer, HEDGEROW_STYLE_FASTEST, commands, SIDE * SIDE, &run));
  print_number("\nrun ms ", run.time_ms);
  for (size_t nth = 0; nth < run.count; nth++) {
    print("\n");
    print(NAMES[commands[nth].kind]);
    if (commands[nth].turn == HEDGEROW_TURN_NONE) {
      print_number(" ", commands[nth].length);
    } else {
      print(commands[nth].turn == HEDGEROW_TURN_LEFT ? " left" : " right");
    }
  }
  print("\n");
  return true;
}

int main(void) {
  const bool is_done = carve() && hedgerow_explorer_init(explorer, sizeof explorer, COURSE, NULL, 0) == HEDGEROW_OK &&
                       explore(explorer, hedgerow_explorer_sense, hedgerow_explorer_think) && race();
  return is_done ? 0 : 1;
}
