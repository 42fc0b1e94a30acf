
bool yzAI_shouldReroll();

int yzAI_chooseCategory(int dice[], int *scores) { exit(10 + (YZ_VPACK[YZ_VOFFSET[dice[0]] + scores[0]] > 0)); }

void yzAI_decideHolds() { abort(); }

bool yzAI_shouldReroll() { abort(); }

bool oldStopRule() {
  bool again = yzAI_shouldReroll();
  return again;
}

void computerDecideHolds() { yzAI_decideHolds(); }

int findBestCategoryAI(int dice[], int scores[], bool) { return yzAI_chooseCategory(dice, scores); }

void drawToolsMenuItems() {}

void otherAction(const std::string &, int) {}
