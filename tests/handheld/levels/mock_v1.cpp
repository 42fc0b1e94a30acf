// A sketch with V1's habits. The test puts the four lines of the adapter's own instructions at the numbered marks.
#include "spy.h"
// LINE 1
#include "handheld.h"

void computerDecideHolds() {
  // LINE 2
  abort();
}

int findBestCategoryAI(int dice[], int scores[], bool) {
  // LINE 3
  abort();
}

bool computerStep() {
  if (rollsLeft > 0) computerDecideHolds();
  // With a large straight in reach, V1 throws without asking whether to stop.
  if (rollsLeft == 2 && hand().run == 4 && scores2[10] == -1) {
    throw_dice();
    return true;
  }
  // Its own stop rule asks for a box with rerolls left, and may ask for the holds again.
  const yz_player_hand thrown = hand();
  bool shouldRollAgain = yz_player_points(&thrown, findBestCategoryAI(dice, scores2, false)) < 25;
  if (shouldRollAgain && rollsLeft > 0) computerDecideHolds();
  // LINE 4
  return throw_or_stop(shouldRollAgain);
}
