// Hands the computer's turns in the V1 sketch to yz_player.h. Generator version 2.0.0.
//
// To install, copy this file and yz_player.h into the folder Yahtzee_v1. Add four lines to Yahtzee_v1.ino, and upload.
//   1. Under the line that includes EEPROM.h:
//        #include "yz_v1.h"
//   2. As the first line in the body of computerDecideHolds:
//        yz_player_hold(); return;
//   3. As the first line in the body of findBestCategoryAI:
//        return yz_player_box(dice, scores);
//   4. In computerTurn, under the comment banner that says EXECUTE DECISION:
//        shouldRollAgain = yz_player_hold();
// The difficulty menu then picks the level. The win rates that it shows are fixed text, in drawAIDifficultyMenu.
#ifndef YZ_PLAYER_ADAPTER_H
#define YZ_PLAYER_ADAPTER_H
#include <string.h>

#include "yz_player.h"

// The sketch's own globals, which it defines further down. The computer is player 2.
extern int scores1[13], scores2[13], yahtzeeBonus1, yahtzeeBonus2;
extern int dice[5], rollsLeft, aiDifficulty;
extern bool held[5];

// All that a move depends on, but for the rerolls and the salt.
struct yz_player_position {
  int dice[5], own[13], own_extras, other[13], other_extras, level;
#ifdef YZ_PLAYER_LEARNS
  yz_learner learner;  // so that no answer outlasts a study or a reset
#endif
};

// The sketch asks each question many times over, so the answers are kept until the position changes.
static struct {
  yz_player_position position;
  int answers[3];  // [rerolls]
  int open_boxes;
  unsigned salt;
} yz_player_memory;

enum { YZ_PLAYER_FILL = 32, YZ_PLAYER_KEEP_ALL = 31 };

// A game's salt is stirred from the last one and the game's first position. So it differs between
// power-ups just as the dice do, and takes nothing from their generator.
static inline unsigned yz_player_next_salt(unsigned salt, const yz_player_position *first) {
  for (int die = 0; die < 5; die++) salt = yz_player_mix(salt + (unsigned)first->dice[die]);
  for (int box = 0; box < YZ_PLAYER_BOXES; box++) salt = yz_player_mix(salt + (unsigned)first->other[box]);
  return salt;
}

#ifdef YZ_PLAYER_LEARNS
// The one learner of all the levels that learn. It is in RAM, and may be loaded, saved or reset at any time.
static yz_learner yz_player_learner = yz_learner_start;

// No hook marks the start of a turn, but each turn has a card that the last one did not.
static inline void yz_player_study_once(const int card[13]) {
  static int studied[13];
  if (memcmp(card, studied, sizeof studied) == 0) return;
  memcpy(studied, card, sizeof studied);
  yz_learner_study(&yz_player_learner, card);
}
#endif

static inline void yz_player_look(const int faces[5], const int card[13]) {
  yz_player_position now;
  memcpy(now.dice, faces, sizeof now.dice);
  memcpy(now.own, card, sizeof now.own);
  memcpy(now.other, scores1, sizeof now.other);
  now.own_extras = yahtzeeBonus2;
  now.other_extras = yahtzeeBonus1;
  now.level = aiDifficulty;
#ifdef YZ_PLAYER_LEARNS
  if (yz_player_tolerance(now.level) == YZ_PLAYER_LEARN) yz_player_study_once(card);
  now.learner = yz_player_learner;
#endif
  if (memcmp(&now, &yz_player_memory.position, sizeof now) == 0) return;

  // No hook marks a new game, but only a new game opens boxes.
  int open_boxes = 0;
  for (int box = 0; box < YZ_PLAYER_BOXES; box++) open_boxes += card[box] < 0;
  if (open_boxes > yz_player_memory.open_boxes) yz_player_memory.salt = yz_player_next_salt(yz_player_memory.salt, &now);
  yz_player_memory.open_boxes = open_boxes;
  yz_player_memory.position = now;
  for (int rerolls = 0; rerolls < 3; rerolls++) yz_player_memory.answers[rerolls] = YZ_PLAYER_UNKNOWN;
}

static inline int yz_player_work_out(const yz_player_position *now, int rerolls) {
#ifdef YZ_PLAYER_LEARNS
  if (yz_player_tolerance(now->level) == YZ_PLAYER_LEARN) return yz_learner_move(&now->learner, now->dice, rerolls, now->own);
#endif
  return yz_player_move(now->dice, rerolls, now->own, now->own_extras, now->other, now->other_extras, now->level,
                        yz_player_memory.salt);
}

static inline int yz_player_answer(const int faces[5], const int card[13], int rerolls) {
  int *answers = yz_player_memory.answers;
  if (rerolls < 0 || rerolls > 2) rerolls = 0;
  yz_player_look(faces, card);
  if (answers[rerolls] == YZ_PLAYER_UNKNOWN) answers[rerolls] = yz_player_work_out(&yz_player_memory.position, rerolls);
  // On stopping, the sketch zeroes rollsLeft before it asks for the box. It must get the box that we stopped for.
  if (answers[rerolls] >= YZ_PLAYER_FILL) answers[0] = answers[rerolls];
  return answers[rerolls];
}

// Sets held, and returns whether to throw again. To stop, it holds all five.
static inline bool yz_player_hold() {
  if (rollsLeft <= 0) return false;  // the last holds stay, for the sketch's statistics
  int answer = yz_player_answer(dice, scores2, rollsLeft);
  int kept = answer < YZ_PLAYER_FILL ? answer : (int)YZ_PLAYER_KEEP_ALL;
  for (int die = 0; die < 5; die++) held[die] = kept >> die & 1;
  return answer < YZ_PLAYER_FILL;
}

// The box to fill. If the player would rather throw again, it is the box for these dice with no rerolls left.
static inline int yz_player_box(int *faces, int *card) {
  int answer = yz_player_answer(faces, card, rollsLeft);
  if (answer < YZ_PLAYER_FILL) answer = yz_player_answer(faces, card, 0);
  return answer - YZ_PLAYER_FILL;
}

#endif
/* Written by yahtzee, checksum 75bb066f */
