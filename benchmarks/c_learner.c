/* Runs the learner of yz_player.h. It reads a yz_learner, and then does one of three jobs to the end of its input:
 *   move    reads positions of 36 ints, and writes the answer to each as a byte
 *   study   reads such positions, and writes the learner after it has studied each one's card
 *   play    reads the dice of games, by [turn][roll][die], and writes the learner after each game
 */
#include <stdio.h>
#include <string.h>

#include "yz_player.h"

static yz_learner learner;

static void play_turn(int card[13], uint8_t throws[3][5]) {
  int dice[5], answer = 0;
  uint8_t faces[5];
  yz_player_hand hand;
  yz_learner_study(&learner, card);
  for (int roll = 0; answer < 32; roll++) {
    for (int die = 0; die < 5; die++) {
      if (!(answer >> die & 1)) faces[die] = throws[roll][die];
      dice[die] = faces[die] + 1;
    }
    answer = yz_learner_move(&learner, dice, 2 - roll, card);
  }
  yz_player_read_hand(faces, &hand);
  card[answer - 32] = yz_player_points(&hand, answer - 32);
}

int main(int count, char **words) {
  int at[36], card[13];
  uint8_t throws[13][3][5];
  if (count != 2 || !fread(&learner, sizeof learner, 1, stdin)) return 1;
  while (!strcmp(words[1], "move") && fread(at, sizeof at, 1, stdin)) {
    putchar(yz_learner_move(&learner, at, at[5], at + 6));
  }
  while (!strcmp(words[1], "study") && fread(at, sizeof at, 1, stdin)) {
    yz_learner_study(&learner, at + 6);
    fwrite(&learner, sizeof learner, 1, stdout);
  }
  while (!strcmp(words[1], "play") && fread(throws, sizeof throws, 1, stdin)) {
    for (int box = 0; box < 13; box++) card[box] = -1;
    for (int turn = 0; turn < 13; turn++) play_turn(card, throws[turn]);
    fwrite(&learner, sizeof learner, 1, stdout);
  }
  return 0;
}
