// A sketch of our own, which shares only its names and order of play with the handheld's. Its own player must never run.
#include <EEPROM.h>

int scores1[13], scores2[13], yahtzeeBonus1, yahtzeeBonus2;
int dice[5], rollsLeft, aiDifficulty, currentPlayer, selectedCategory, aiStatsPage, selectedToolItem;
bool held[5], vsComputer, wantsReset, diceAnimating;
Display tft;
struct { uint8_t gamesPlayed, turns; } aiLearning;

int findBestCategory(int dice[], int scores[]);
int findBestCategoryAI(int dice[], int scores[], bool);
void computerDecideHolds();
void resetAILearningData();
void exportSections();
bool oldStopRule();

/* Decoys: void rollDice() { scores[selectedCategory] = 0; } */
const char *decoy = "void loop() { \" } // }";
#if 0
#ifdef OLD
#endif
void rollDice() { switched off }
#endif

int pointsFor(int box) {
  int counts[7] = {0}, sum = 0, run = 0, longest = 0;
  for (int face : dice) counts[face]++, sum += face;
  for (int face = 1; face <= 6; face++) longest = std::max(longest, run = counts[face] ? run + 1 : 0);
  const int alike = *std::max_element(counts, counts + 7);
  const bool is_house = alike == 3 && std::count(counts, counts + 7, 2);
  const int lower[] = {sum * (alike >= 3), sum * (alike >= 4), 25 * is_house, 30 * (longest >= 4), 40 * (longest == 5),
                       50 * (alike == 5), sum};
  return box < 6 ? (box + 1) * counts[box + 1] : lower[box - 6];
}

int totalOf(const int card[], int extras) {
  int total = 0;
  for (int box = 0; box < 13; box++) total += card[box] + (box == 5 && total + card[box] >= 63 ? 35 : 0);
  return total + 100 * extras;
}

void loadAILearningFromFile() { aiLearning = {EEPROM.read(1001), EEPROM.read(1002)}; }

void updateAILearning() { aiLearning.gamesPlayed++; }

void setup() {
  EEPROM.begin(4096);
  if (EEPROM.read(1000) != 1) resetAILearningData();
  loadAILearningFromFile();
}

void loop() {}

void rollDice() {
  if (std::count(held, held + 5, true) == 5) rollsLeft = 0;
  for (int die = 0; die < 5; die++) dice[die] = held[die] ? dice[die] : (int)random(1, 7);
}

void selectCategory() {
  int *scores = currentPlayer == 1 ? scores1 : scores2;
  if (scores[selectedCategory] >= 0) abort();
  if (pointsFor(11) && scores[11] == 50) ++(currentPlayer == 1 ? yahtzeeBonus1 : yahtzeeBonus2);
  scores[selectedCategory] = pointsFor(selectedCategory);  // a comment stays on its line
}

int findBestCategory(int dice[], int scores[]) { exit(10 + dice[0] + scores[0]); }

void computerTurn() {
  aiLearning.turns++;
  for (;;) {
    if (rollsLeft > 0) computerDecideHolds();
    bool shouldRollAgain = oldStopRule();
    // EXECUTE DECISION
    if (shouldRollAgain && rollsLeft > 0) {
      rollsLeft--;
      rollDice();
    } else {
      break;
    }
  }
  rollsLeft = 0;
  for (int redraw = 0; redraw < 3; redraw++) selectedCategory = findBestCategoryAI(dice, scores2, true);
}

// Unlike the handheld's, it commits each time that it is drawn.
void drawGameOver() {
  if (vsComputer) updateAILearning();
  EEPROM.write(1001, aiLearning.gamesPlayed);
  EEPROM.write(1002, aiLearning.turns);
  EEPROM.commit();
}

void resetAILearningData() {
  EEPROM.write(1000, 1);
  EEPROM.write(1001, 0);
  EEPROM.write(1002, 0);
  aiLearning = {};
  EEPROM.commit();
}

void checkButtons() {
  if (wantsReset) {
    resetAILearningData();
  }
}

void exportStatsToSerial() {
  Serial.println("Copy from here to END CSV DATA");
  Serial.println("====== BEGIN CSV DATA ======");
  exportSections();
  Serial.println("====== END CSV DATA ======");
}

void drawAIDifficultyMenu() {
  const char *difficultyDesc[] = {"OLD; low", "OLD {middling}", "OLD high"};
  for (int level = 0; level < 3; level++) {
    tft.setTextSize(1);
    tft.setCursor(20, 100 + 50 * level);
    tft.print(difficultyDesc[level]);
  }
}

void drawAIStatistics()
{
  tft.setTextSize(1);
  tft.print("Stock page");
}

void drawStatistics() {
}

void drawGraphMenu() {
  tft.print("OLD graph");
}

void drawGamePlay() {
}

void drawCategorySelect() {
  int bestCategory = findBestCategory(dice, currentPlayer == 1 ? scores1 : scores2);
  if (bestCategory >= 0) fprintf(stderr, "star\t%d\n", currentPlayer);
}
