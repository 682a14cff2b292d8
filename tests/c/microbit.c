/* Start-up and output for a C program on QEMU's micro:bit, through semihosting. */

#include <stdint.h>

int main(void);
int putchar(int character);
void reset(void);

static void ask_host(uint32_t operation, uintptr_t argument) {
  __asm__ volatile("mov r0, %0\n mov r1, %1\n bkpt 0xab" : : "r"(operation), "r"(argument) : "r0", "r1", "memory");
}

int putchar(int character) {
  ask_host(0x03, (uintptr_t)&character);
  return character;
}

/* QEMU loads the data and clears the rest of RAM. */
void reset(void) { ask_host(0x18, main() == 0 ? 0x20026 : 0x20023); }

__attribute__((section(".vectors"), used)) static void (*const VECTORS[])(void) = {(void (*)(void))0x20004000, reset};
