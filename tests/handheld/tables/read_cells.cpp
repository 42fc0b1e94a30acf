// Prints every cell that the sketch can form, as 32-bit integers, through the sketch's own formula.
#include <stdio.h>

// Some of what Arduino and a large sketch define before they include the table.
#define bit(b) (1UL << (b))
#define word(...) makeWord(__VA_ARGS__)
#define min(a, b) ((a) < (b) ? (a) : (b))
#define B0 0
#define HIGH 1
#define mask !
#define upper !
#define flag !
#define row !
#define column !
#define count !
#define index !
#define noinline !
#include "vtable.h"
#include "vtable.h"

int main() {
  for (int m = 0; m < 8192; m++) {
    int n = (m & (1 << 11)) ? 1 : 2;
    for (int u = 0; u < 64; u++)
      for (int f = 0; f < n; f++) {
        int32_t cell = YZ_VPACK[YZ_VOFFSET[m] + u * n + f];
        if (YZ_VPACK[YZ_VOFFSET[m] + u * n + f] / 100.0f != yz_vtable_lookup(m, u, f) / 100.0f) return 1;
        fwrite(&cell, sizeof cell, 1, stdout);
      }
  }
}
