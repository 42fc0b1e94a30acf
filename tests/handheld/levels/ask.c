/* Reads positions as 36 ints each, and writes the player's answer to each as one byte. */
#include <stdio.h>

#include "yz_player.h"

int main(void) {
  int at[36];
  while (fread(at, sizeof at, 1, stdin)) {
    putchar(yz_player_move(at, at[5], at + 6, at[19], at + 20, at[33], at[34], (unsigned)at[35]));
  }
  return 0;
}
