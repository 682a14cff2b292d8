/* A whole contest: a search on a clock, a slip, a cautious run, and then a fast one.
 * It is C99, and C++ too. */

#include <stdio.h>

#include "hedgerow.h"

#define SIDE 16
#define SEARCH_MOVES 400
#define TRY(call) \
  if ((call) != HEDGEROW_OK) return false

static HEDGEROW_MEMORY(racer, HEDGEROW_RACER_BYTES(SIDE, SIDE));

/* The robot's body, simulated. Replace this part with your sensors and motors. */

#define SLIPPING_MOVE 40
#define THOUGHTS_PER_CELL 20

static HEDGEROW_MEMORY(maze, HEDGEROW_MAZE_BYTES(SIDE, SIDE));
static HedgerowCell cell; /* A maze counts y from the top, and a mouse from the bottom. */
static int heading, moves;

static void put_at_the_start(void) { cell.x = 0, cell.y = SIDE - 1, heading = HEDGEROW_NORTH; }

static HedgerowCell beyond(int turn) {
  static const int RIGHT[] = {0, 1, 0, -1}, DOWN[] = {-1, 0, 1, 0};
  const int side = (heading + turn) % 4;
  const HedgerowCell next = {(uint16_t)(cell.x + RIGHT[side]), (uint16_t)(cell.y + DOWN[side])};
  return next;
}

static bool sees_wall(int turn) {
  bool is_open = false;
  hedgerow_maze_is_open(maze, cell, beyond(turn), &is_open);
  return !is_open;
}

static void turn_clockwise(int quarters) { heading = (heading + quarters) % 4; }

/* Gives false if the robot met a wall. */
static bool drive_one_cell(void) {
  if (sees_wall(HEDGEROW_TURN_NONE)) return false;
  if (++moves != SLIPPING_MOVE) cell = beyond(HEDGEROW_TURN_NONE);
  return true;
}

static void drive_command(HedgerowCommand command) {
  static const char *const NAMES[] = {"straight", "diagonal", "in45", "turn90", "in135",
                                      "turn180",  "out45",    "v90",  "out135", "spin"};
  if (command.turn == HEDGEROW_TURN_NONE) {
    printf("  %s %d\n", NAMES[command.kind], command.length);
  } else {
    printf("  %s %s\n", NAMES[command.kind], command.turn == HEDGEROW_TURN_LEFT ? "left" : "right");
  }
}

/* The robot's program. */

static bool search(void) {
  for (;;) {
    HedgerowAction action;
    TRY(hedgerow_racer_sense(racer, sees_wall(HEDGEROW_TURN_LEFT), sees_wall(HEDGEROW_TURN_NONE),
                             sees_wall(HEDGEROW_TURN_RIGHT)));
    TRY(hedgerow_racer_action_now(racer, &action));
    turn_clockwise(action.turn);
    if (action.phase == HEDGEROW_PHASE_LOST) {
      printf("lost after %d moves, and carried home\n", moves);
      put_at_the_start();
      TRY(hedgerow_racer_restart(racer));
    } else if (action.kind == HEDGEROW_ACTION_DONE || action.kind == HEDGEROW_ACTION_UNREACHABLE) {
      printf("searched for %d moves\n", moves);
      return action.kind == HEDGEROW_ACTION_DONE;
    } else if (action.kind == HEDGEROW_ACTION_MOVE && !drive_one_cell()) {
      TRY(hedgerow_racer_bump(racer));
    }
    /* A real robot does this while its wheels turn. */
    bool is_busy = true;
    for (int nth = 0; nth < THOUGHTS_PER_CELL && is_busy; nth++) TRY(hedgerow_racer_think_ahead(racer, &is_busy));
  }
}

static HedgerowCommand commands[SIDE * SIDE];

static bool drive(const char *title, HedgerowRun run) {
  printf("%s: %lu ms\n", title, (unsigned long)run.time_ms);
  for (size_t nth = 0; nth < run.count; nth++) drive_command(commands[nth]);
  return hedgerow_racer_set_pose(racer, run.end, run.end_heading) == HEDGEROW_OK;
}

static bool race(const char *title, int style) {
  HedgerowRun run;
  if (hedgerow_racer_run(racer, style, commands, SIDE * SIDE, &run) != HEDGEROW_OK) {
    printf("the search found no run\n");
    return false;
  }
  if (!drive(title, run)) return false;
  TRY(hedgerow_racer_run_home(racer, style, commands, SIDE * SIDE, &run));
  /* The robot is then turned round, by hand or on the spot, to face as it began. */
  return drive("run home", run) && hedgerow_racer_restart(racer) == HEDGEROW_OK;
}

static bool compete(void) {
  const HedgerowCourse course = {SIDE, SIDE, {0, 0}, HEDGEROW_NORTH};
  HedgerowRobot gentle = hedgerow_half_size_robot();
  gentle.straight_top_speed = 900;

  TRY(hedgerow_racer_init(racer, sizeof racer, course, NULL, 0, hedgerow_half_size_robot()));
  TRY(hedgerow_racer_set_moves_left(racer, SEARCH_MOVES));
  if (!search()) return false;
  TRY(hedgerow_racer_set_robot(racer, gentle));
  if (!race("cautious run", HEDGEROW_STYLE_CAUTIOUS)) return false;
  TRY(hedgerow_racer_set_robot(racer, hedgerow_half_size_robot()));
  return race("fast run", HEDGEROW_STYLE_FASTEST);
}

int main(void) {
  hedgerow_maze_init(maze, sizeof maze, HEDGEROW_GRID_SQUARE, SIDE, SIDE);
  hedgerow_maze_carve_contest(maze, 7);
  put_at_the_start();
  return compete() ? 0 : 1;
}
