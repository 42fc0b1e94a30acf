// A second tab, which plays the owner. Its arguments are a seed, and then actions such as play=2 and export.
#include <EEPROM.h>

int rowsUntilPlugged = -1;
bool showsDice;

void idle() {
  for (int pass = 0; pass < 20; pass++) loop(), delay(50);
}

void showDice() {
  if (!showsDice) return;
  fprintf(stderr, "dice\t%d\t%d\t", currentPlayer, rollsLeft);
  for (int face : dice) fprintf(stderr, "%d", face);
  for (int points : scores1) fprintf(stderr, "\t%d", points);
  fputs("\n", stderr);
  drawGamePlay();
}

// Keeps dice at random, and sometimes all five. Then it follows the green star.
void humanTurn() {
  while (rollsLeft > 0 && random(0, 6)) {
    for (bool &is_held : held) is_held = random(0, 5) > 1;
    rollsLeft--;
    rollDice();
    showDice();
  }
  selectedCategory = findBestCategory(dice, currentPlayer == 1 ? scores1 : scores2);
}

void beginTurn() {
  std::fill_n(held, 5, false);
  rollsLeft = 2;
  rollDice();
}

void playGame(bool is_tied = false) {
  std::fill_n(scores1, 13, -1);
  std::fill_n(scores2, 13, -1);
  yahtzeeBonus1 = yahtzeeBonus2 = 0;
  for (int turn = 0; turn < 26; turn++) {
    currentPlayer = 1 + turn % 2;
    beginTurn();
    showDice();
    vsComputer && currentPlayer == 2 ? computerTurn() : humanTurn();
    drawCategorySelect();
    selectCategory();
    if (--rowsUntilPlugged == 0) Serial.open();
    idle();
  }
  beginTurn();  // as the handheld's auto-advance does, although the game is over
  if (is_tied) std::copy_n(scores2, 13, scores1), yahtzeeBonus1 = yahtzeeBonus2;
  const int own = totalOf(scores2, yahtzeeBonus2), human = totalOf(scores1, yahtzeeBonus1);
  drawGameOver();
  drawGameOver();
  fprintf(stderr, "game\t%d\t%d\t%d\n", vsComputer ? aiDifficulty : -1, own, human);
}

// The stock sections are a sample's.
void exportSections() {
  FILE *file = fopen("sections.txt", "r");
  for (char line[400]; fgets(line, sizeof line, file);) {
    line[strcspn(line, "\n")] = 0;
    Serial.println(line);
  }
  fclose(file);
}

int main(int count, char **words) {
  generator.seed((unsigned)atoi(words[1]));
  setup();
  for (int place = 2; place < count; place++) {
    const std::string action(words[place], strcspn(words[place], "="));
    const int number = strchr(words[place], '=') ? atoi(strchr(words[place], '=') + 1) : 0;
    if (action == "play") vsComputer = true, aiDifficulty = number, playGame();
    if (action == "tie") vsComputer = true, playGame(true);
    if (action == "seed") generator.seed((unsigned)number);
    if (action == "pair") vsComputer = false, playGame();
    if (action == "listen") Serial.open(), idle();
    if (action == "listen_after") rowsUntilPlugged = number;
    if (action == "unplug") Serial.is_open = false, idle();
    if (action == "stall") Serial.is_read = false;
    if (action == "export") exportStatsToSerial();
    if (action == "reset") wantsReset = true, checkButtons();
    if (action == "menu") drawAIDifficultyMenu();
    if (action == "results") drawAIStatistics();
    if (action == "totals") drawStatistics(), drawGraphMenu();
    if (action == "tools") drawToolsMenuItems();
    if (action == "hints") showsDice = true;
    if (action == "shrink") EEPROM.size = number;
    otherAction(action, number);
  }
}
