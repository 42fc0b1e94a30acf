
void computerDecideHolds() {
  abort();
}

int findBestCategoryAI(int dice[], int scores[], bool) {
  exit(10 + dice[0] + scores[0]);
}

bool oldStopRule() { return dice[0] % 2; }

void runAITraining(int numGames) { exit(10 + numGames); }

void drawToolsMenuItems() {
  const char *toolItems[] = {"Speed", "Train AI", "Export"};
  const int itemHeight = 20;
  for (int i = 0; i < 3; i++) {
    int y = 50 + i * itemHeight;
    tft.setTextSize(2);
    tft.setCursor(15, y);
    tft.print((toolItems[i] + std::string(i == selectedToolItem ? " <" : "")).c_str());
  }
}

void otherAction(const std::string &action, int number) {
  if (action == "train") runAITraining(number);
  if (action == "cursor") selectedToolItem += number, drawToolsMenuItems();
}
