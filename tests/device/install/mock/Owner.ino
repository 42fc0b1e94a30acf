// A second tab, which plays the owner. Its arguments are a seed, and then actions such as play=2 and export.
#include <EEPROM.h>

int rowsUntilPlugged = -1;

// Keeps dice at random, and sometimes all five. Then it follows the green star.
void humanTurn() {
  while (rollsLeft > 0 && random(0, 6)) {
    for (bool &is_held : held) is_held = random(0, 5) > 1;
    rollsLeft--;
    rollDice();
  }
  selectedCategory = findBestCategory(dice, currentPlayer == 1 ? scores1 : scores2);
}

void beginTurn() {
  std::fill_n(held, 5, false);
  rollsLeft = 2;
  rollDice();
}

void playGame() {
  std::fill_n(scores1, 13, -1);
  std::fill_n(scores2, 13, -1);
  yahtzeeBonus1 = yahtzeeBonus2 = 0;
  for (int turn = 0; turn < 26; turn++) {
    currentPlayer = 1 + turn % 2;
    beginTurn();
    vsComputer && currentPlayer == 2 ? computerTurn() : humanTurn();
    selectCategory();
    if (--rowsUntilPlugged == 0) Serial.is_open = true;
    loop();
  }
  beginTurn();  // as the handheld's auto-advance does, although the game is over
  const int own = totalOf(scores2, yahtzeeBonus2), human = totalOf(scores1, yahtzeeBonus1);
  pooledGames += vsComputer;
  pooledWins += vsComputer && own > human;
  drawGameOver();
  drawGameOver();
  fprintf(stderr, "game\t%d\t%d\t%d\n", vsComputer ? aiDifficulty : -1, own, human);
}

// The stock sections are a sample's, with this sketch's own games.
void exportSections() {
  FILE *file = fopen("sections.txt", "r");
  for (char line[400]; fgets(line, sizeof line, file);) {
    const std::string label(line, strcspn(line, ",\n"));
    line[strcspn(line, "\n")] = 0;
    if (label == "Total Games") snprintf(line, sizeof line, "Total Games,%d", pooledGames);
    if (label == "Aggressive Wins" || label == "AI Wins") snprintf(line, sizeof line, "%s,%d", label.c_str(), pooledWins);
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
    if (action == "pair") vsComputer = false, playGame();
    if (action == "listen") Serial.is_open = Serial.is_read = true, Serial.waiting = 0, loop();
    if (action == "listen_after") rowsUntilPlugged = number;
    if (action == "unplug") Serial.is_open = false, loop();
    if (action == "stall") Serial.is_read = false;
    if (action == "export") exportStatsToSerial();
    if (action == "reset") wantsReset = true, checkButtons();
    if (action == "menu") drawAIDifficultyMenu();
    if (action == "results") drawAIStatistics();
    if (action == "pooled") graphPage = number, drawStatistics(), drawGraphMenu();
    otherAction(action, number);
  }
}
