// What the mock sketches share: the handheld's globals, its order of play, and a referee.
// Usage: mock SEED GAMES LOWEST_FACE plays the levels in rotation on one power-up, and prints a row for each game.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>

int scores1[13], scores2[13], yahtzeeBonus1, yahtzeeBonus2;
int dice[5], rollsLeft, aiDifficulty;
bool held[5];

// Each mock defines these.
bool computerStep();  // one decision; false once the computer has stopped
int findBestCategoryAI(int dice[], int scores[], bool);

static std::mt19937 generator;
static struct Tally {
  int throws, moves, wrong, salt_changes, forced, changed_by_zeroing;
} tally;
static unsigned game_salt;
static int rerolls_at_throw, lowest_face;

static int random_face() { return lowest_face + (int)(generator() % (7 - lowest_face)); }

#ifdef YZ_PLAYER_LEARNS
static yz_learner model = yz_learner_start;  // the referee's own, which studies once a turn
static bool is_learning() { return yz_player_tolerances[aiDifficulty] == YZ_PLAYER_LEARN; }
#endif

static int asked_directly(int rerolls) {
#ifdef YZ_PLAYER_LEARNS
  if (is_learning()) return yz_learner_move(&model, dice, rerolls, scores2);
#endif
  return direct_move(dice, rerolls, scores2, yahtzeeBonus2, scores1, yahtzeeBonus1, aiDifficulty, last_salt);
}

static void referee(int move, int rerolls) {
  if (tally.moves++ == 0) game_salt = last_salt;
  tally.salt_changes += last_salt != game_salt;
  tally.wrong += move != asked_directly(rerolls);
}

static int held_bits() {
  int bits = 0;
  for (int die = 0; die < 5; die++) bits |= held[die] << die;
  return bits;
}

// Spends a roll. With all five held, that ends the turn.
static void throw_dice() {
  if (held_bits() == 31) {
    rollsLeft = 0;
    return;
  }
  if (rollsLeft < 3) referee(held_bits(), rollsLeft);
  for (int die = 0; die < 5; die++) {
    if (!held[die]) dice[die] = random_face();
  }
  rerolls_at_throw = --rollsLeft;
  tally.throws++;
}

static bool throw_or_stop(bool again) {
  if (rerolls_at_throw == 0) tally.wrong += again || held_bits() == 31;  // the sketch counts the last holds
  if (!again || rollsLeft == 0) {
    rollsLeft = 0;
    return false;
  }
  if (held_bits() == 31) held[std::min_element(dice, dice + 5) - dice] = false;
  throw_dice();
  return true;
}

static yz_player_hand hand() {
  uint8_t faces[5];
  yz_player_hand read;
  for (int die = 0; die < 5; die++) faces[die] = (uint8_t)(dice[die] - 1);
  yz_player_read_hand(faces, &read);
  return read;
}

static void fill(int card[13], int &extras, int box) {
  const yz_player_hand thrown = hand();
  if (thrown.alike == 5 && card[11] == 50) extras++;
  card[box] = yz_player_points(&thrown, box);
  std::fill_n(dice, 5, 0);
  std::fill_n(held, 5, false);
  rollsLeft = 3;
}

// The human throws once, and is lucky with five alike, so that the two cards' extras differ.
static void human_turn() {
  for (int &die : dice) die = random_face();
  if (generator() % 6 == 0) std::fill_n(dice, 5, +dice[0]);
  fill(scores1, yahtzeeBonus1, direct_move(dice, 0, scores1, yahtzeeBonus1, scores2, yahtzeeBonus2, 1, 0) - 32);
}

#ifdef YZ_PLAYER_LEARNS
static void ask_for_a_box() {
  const int answer = asked_directly(rollsLeft);
  tally.wrong += 32 + findBestCategoryAI(dice, scores2, true) != (answer < 32 ? asked_directly(0) : answer);
}

// Now and then the learner is reset between two like questions, and then put back.
static void follow_the_learner() {
  if (is_learning()) yz_learner_study(&model, scores2);
  if (generator() % 8) return;
  ask_for_a_box();
  tally.wrong += memcmp(&model, &yz_player_learner, sizeof model) != 0;
  const yz_learner learned = model;
  yz_player_learner = model = yz_learner();
  ask_for_a_box();
  yz_player_learner = model = learned;
}
#else
static void follow_the_learner() {}
#endif

// Now and then the watchdog cuts a turn short, and asks for a box with rerolls left.
static void computer_turn() {
  throw_dice();
  follow_the_learner();
  const bool is_cut_short = generator() % 50 == 0;
  while (!is_cut_short && computerStep()) {
  }
  int box = -1;
  for (int redraw = 0; redraw < 5; redraw++) box = findBestCategoryAI(dice, scores2, true);
  const bool is_forced = is_cut_short && asked_directly(rollsLeft) < 32;
  referee(32 + box, is_forced ? 0 : rerolls_at_throw);
  tally.forced += is_forced;
  tally.changed_by_zeroing += 32 + box != asked_directly(0);
  fill(scores2, yahtzeeBonus2, box);
}

static void play_game() {
  std::fill_n(scores1, 13, -1);
  std::fill_n(scores2, 13, -1);
  yahtzeeBonus1 = yahtzeeBonus2 = 0;
  for (int round = 0; round < 13; round++) {
    human_turn();
    computer_turn();
  }
}

int main(int, char **words) {
  generator.seed((unsigned)atoi(words[1]));
  lowest_face = atoi(words[3]);
  puts("level,score,open,salt,calls,throws,moves,wrong,salt_changes,forced,changed_by_zeroing");
  for (int game = 0; game < atoi(words[2]); game++) {
    aiDifficulty = game % 3;
    tally = Tally();
    calls = 0;
    play_game();
    yz_player_state end;
    const int score = yz_player_read_card(scores2, yahtzeeBonus2, &end);
    printf("%d,%d,%u,%u,%d,%d,%d,%d,%d,%d,%d\n", aiDifficulty, score, end.open, game_salt, calls, tally.throws,
           tally.moves, tally.wrong, tally.salt_changes, tally.forced, tally.changed_by_zeroing);
  }
}
