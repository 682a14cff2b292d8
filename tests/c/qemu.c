/* Start-up for a C program on a Cortex-M in QEMU. Its output and exit go through semihosting. */

#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

int main(void);
void initialise_monitor_handles(void);
void reset(void);

/* QEMU loads the data and clears the rest of RAM. */
void reset(void) {
#ifdef __ARM_FP
  *(volatile uint32_t *)0xE000ED88 |= 0xF << 20; /* Turns the floating-point unit on. */
#endif
  initialise_monitor_handles();
  const int status = main();
  fflush(stdout);
  _exit(status);
}

__attribute__((section(".vectors"), used)) static void (*const VECTORS[])(void) = {(void (*)(void))0x20004000, reset};
