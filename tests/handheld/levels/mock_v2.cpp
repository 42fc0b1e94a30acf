// A sketch that uses V2's three deciding functions in the same ways and order as V2. Its own player must never run.
#include "spy.h"
#include "vtable.h"
#include "handheld.h"

bool yzAI_shouldReroll();
void computerDecideHolds();

bool computerStep() {
  if (rollsLeft > 0) computerDecideHolds();
  bool again = yzAI_shouldReroll();
  return throw_or_stop(again);
}

int yzAI_chooseCategory(int dice[], int *scores) {
  exit(1 + (YZ_VPACK[YZ_VOFFSET[dice[0]] + scores[0]] / 100.0f > 0));
}

void yzAI_decideHolds() { abort(); }

bool yzAI_shouldReroll() { abort(); }

void computerDecideHolds() { yzAI_decideHolds(); }

int findBestCategoryAI(int dice[], int scores[], bool) { return yzAI_chooseCategory(dice, scores); }
