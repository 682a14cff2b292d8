/* The size macros suffice, misuse gives error codes, and the calls that the example leaves out work. */

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "hedgerow.h"

#define GIVES(status, call) \
  do {                      \
    HedgerowStatus got = (call); \
    assert(got == HEDGEROW_##status); \
  } while (0)

/* Exact lengths from the heap, so that the sanitizer sees any overrun. */
static void fit_the_macros(uint16_t columns, uint16_t rows) {
  const HedgerowCourse course = {columns, rows, {0, 0}, HEDGEROW_NORTH};
  const HedgerowCell corner = {0, 0};
  const HedgerowCosts costs = {3, 2, 1};
  const size_t sizes[] = {HEDGEROW_EXPLORER_BYTES(columns, rows),      HEDGEROW_RACER_BYTES(columns, rows),
                          HEDGEROW_SAVED_BYTES(columns, rows),         HEDGEROW_MAZE_BYTES(columns, rows),
                          HEDGEROW_ANY_MAZE_BYTES(columns, rows),      4 * HEDGEROW_SPEED_RUN_WORDS(columns, rows),
                          HEDGEROW_ANY_MAZE_BYTES(8 * rows, rows)};
  void *blocks[7];
  size_t count;
  for (int nth = 0; nth < 7; nth++) blocks[nth] = malloc(sizes[nth]);

  GIVES(OK, hedgerow_explorer_init(blocks[0], sizes[0], course, NULL, 0));
  GIVES(OK, hedgerow_explorer_save(blocks[0], blocks[2], sizes[2], &count));
  GIVES(OK, hedgerow_explorer_restore(blocks[0], sizes[0], blocks[2], count));
  GIVES(OK, hedgerow_racer_restore(blocks[1], sizes[1], blocks[2], count, hedgerow_half_size_robot()));
  GIVES(OK, hedgerow_racer_save(blocks[1], blocks[2], sizes[2], &count));
  const HedgerowStatus run = hedgerow_explorer_speed_run(blocks[0], costs, blocks[5], sizes[5] / 4, NULL, 0, &count);
  assert(run == (columns <= 2 && rows <= 2 ? HEDGEROW_OK : HEDGEROW_ERROR_NO_PATH));
  for (int grid = HEDGEROW_GRID_SQUARE; grid <= (columns > 1 ? HEDGEROW_GRID_TRIANGLE : HEDGEROW_GRID_HEX); grid++) {
    GIVES(OK, hedgerow_maze_init(blocks[3], sizes[3], grid, columns, rows));
    GIVES(OK, hedgerow_maze_carve(blocks[3], HEDGEROW_BACKTRACKER, 1));
    GIVES(OK, hedgerow_maze_flood_fill(blocks[3], corner, NULL, 0, &count));
    assert(count == (size_t)columns * rows);
    GIVES(OK, hedgerow_maze_init(blocks[4], sizes[4], grid, columns, rows));
    GIVES(OK, hedgerow_maze_carve_level(blocks[4], 1, 1));
    for (int algorithm = 0; algorithm <= (grid == HEDGEROW_GRID_SQUARE ? HEDGEROW_DIVISION : HEDGEROW_PRIM); algorithm++) {
      GIVES(OK, hedgerow_maze_carve(blocks[4], algorithm, 1));
    }
  }
  GIVES(OK, hedgerow_maze_init(blocks[6], sizes[6], HEDGEROW_GRID_POLAR, 0, rows));
  GIVES(OK, hedgerow_maze_carve(blocks[6], HEDGEROW_PRIM, 1));
  for (int nth = 0; nth < 7; nth++) free(blocks[nth]);
}

static void misuse(void) {
  static HEDGEROW_MEMORY(racer, HEDGEROW_RACER_BYTES(1, 5));
  static HEDGEROW_MEMORY(copy, HEDGEROW_RACER_BYTES(1, 5));
  const HedgerowCourse course = {1, 5, {0, 0}, HEDGEROW_NORTH}, askew = {1, 5, {0, 0}, 4};
  const HedgerowPosition outside = {1, 0};
  const uint8_t blank[32] = {0};
  HedgerowRobot robot = hedgerow_half_size_robot();
  HedgerowCommand command;
  HedgerowAction action;
  HedgerowRun run;

  GIVES(ERROR_NOT_READY, hedgerow_racer_think(racer, &action));
  GIVES(ERROR_NULL, hedgerow_racer_init(NULL, sizeof racer, course, NULL, 0, robot));
  GIVES(ERROR_NULL, hedgerow_racer_init(racer, sizeof racer, course, NULL, 1, robot));
  GIVES(ERROR_MISALIGNED, hedgerow_racer_init((char *)racer + 1, sizeof racer - 1, course, NULL, 0, robot));
  GIVES(ERROR_TOO_SHORT, hedgerow_racer_init(racer, 8, course, NULL, 0, robot));
  GIVES(ERROR_TOO_SHORT, hedgerow_racer_init(racer, sizeof racer / 2, course, NULL, 0, robot));
  GIVES(ERROR_BAD_VALUE, hedgerow_racer_init(racer, sizeof racer, askew, NULL, 0, robot));
  GIVES(ERROR_OUTSIDE, hedgerow_racer_init(racer, sizeof racer, course, &outside, 1, robot));
  GIVES(ERROR_DAMAGED, hedgerow_racer_restore(racer, sizeof racer, blank, sizeof blank, robot));

  GIVES(OK, hedgerow_racer_init(racer, sizeof racer, course, NULL, 0, robot));
  memcpy(copy, racer, sizeof racer);
  GIVES(ERROR_NOT_READY, hedgerow_racer_bump(copy));
  GIVES(ERROR_NOT_READY, hedgerow_explorer_bump(racer));
  GIVES(ERROR_NULL, hedgerow_racer_think(racer, NULL));
  GIVES(ERROR_BAD_VALUE, hedgerow_racer_set_wall(racer, course.start, HEDGEROW_NORTH, -1));
  GIVES(ERROR_BAD_VALUE, hedgerow_racer_set_readings(racer, 0));
  GIVES(ERROR_OUTSIDE, hedgerow_racer_set_pose(racer, outside, HEDGEROW_NORTH));
  GIVES(ERROR_NO_PATH, hedgerow_racer_run(racer, HEDGEROW_STYLE_FASTEST, &command, 1, &run));

  for (uint16_t y = 0; y < 4; y++) {
    const HedgerowPosition cell = {0, y};
    GIVES(OK, hedgerow_racer_set_wall(racer, cell, HEDGEROW_NORTH, HEDGEROW_WALL_OPEN));
  }
  GIVES(ERROR_TOO_SHORT, hedgerow_racer_run(racer, HEDGEROW_STYLE_CAUTIOUS, NULL, 0, &run));
  assert(run.count == 1 && run.braking_cells == 2 && !run.is_proven);
  do GIVES(OK, hedgerow_racer_think(racer, &action)); while (action.kind == HEDGEROW_ACTION_THINKING);
  uint8_t turns[4];
  GIVES(OK, hedgerow_racer_next_batch(racer, turns, sizeof turns, &run.count));
  assert(action.kind == HEDGEROW_ACTION_MOVE && run.count == 1 && turns[0] == HEDGEROW_TURN_NONE);

  uint32_t number;
  GIVES(OK, hedgerow_racer_abandon_batch(racer, 0));
  GIVES(ERROR_NULL, hedgerow_racer_moves_home(racer, NULL));
  GIVES(OK, hedgerow_racer_moves_home(racer, &number));
  assert(number == 1);
  GIVES(OK, hedgerow_racer_moves_left(racer, &number));
  assert(number == HEDGEROW_NO_LIMIT);
  GIVES(OK, hedgerow_racer_set_moves_left(racer, 9));
  GIVES(OK, hedgerow_racer_action_now(racer, &action));
  GIVES(OK, hedgerow_racer_moves_left(racer, &number));
  assert(number == 8);
  bool is_done = false;
  while (!is_done) GIVES(OK, hedgerow_racer_think_of_run_home(racer, HEDGEROW_STYLE_FASTEST, &is_done));
  GIVES(ERROR_NO_PATH, hedgerow_racer_possible_gain_ms(racer, &number));
  GIVES(OK, hedgerow_racer_action_now(racer, &action));
  for (bool is_busy = true; is_busy;) GIVES(OK, hedgerow_racer_think_ahead(racer, &is_busy));
  GIVES(OK, hedgerow_racer_possible_gain_ms(racer, &number));
  assert(number == 0);

  robot.base_speed = 0;
  GIVES(ERROR_BAD_VALUE, hedgerow_racer_set_robot(racer, robot));
  GIVES(ERROR_BAD_VALUE, hedgerow_racer_init(racer, sizeof racer, course, NULL, 0, robot));
  GIVES(ERROR_NOT_READY, hedgerow_racer_bump(racer));
}

int main(void) {
  const uint16_t sides[] = {1, 2, 3, 5, 16, 17, 32, 70};
  for (int nth = 0; nth < 64; nth++) fit_the_macros(sides[nth / 8], sides[nth % 8]);
  misuse();
  return 0;
}
