/* A program to link, and not to run. */

#include "hedgerow.h"

int _start(void) { return hedgerow_half_size_robot().cell_mm; }

#if !__STDC_HOSTED__
/* All that the library needs of a C library, for a toolchain that has none. */
void *memset(void *to, int byte, size_t count) {
  for (uint8_t *next = to; count > 0; count--) *next++ = (uint8_t)byte;
  return to;
}

void *memcpy(void *to, const void *from, size_t count) {
  while (count-- > 0) ((uint8_t *)to)[count] = ((const uint8_t *)from)[count];
  return to;
}

int memcmp(const void *first, const void *second, size_t count) {
  int difference = 0;
  for (const uint8_t *one = first, *other = second; count > 0 && difference == 0; count--) difference = *one++ - *other++;
  return difference;
}
#endif
