// Prints every cell that the sketch can form, as 32-bit integers, through the sketch's own formula.
#include <stdio.h>
#include "vtable.h"

int main() {
  for (int mask = 0; mask < 8192; mask++) {
    int n = (mask & (1 << 11)) ? 1 : 2;
    for (int upper = 0; upper < 64; upper++)
      for (int flag = 0; flag < 2; flag++) {
        int32_t cell = flag < n ? (int32_t)YZ_VPACK[YZ_VOFFSET[mask] + upper * n + flag] : -1;
        fwrite(&cell, sizeof cell, 1, stdout);
      }
  }
}
