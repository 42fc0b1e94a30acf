// Comes before an adapter, and notes the calls that it makes of the player.
#include "yz_player.h"

static int calls;
static unsigned last_salt;
static const auto direct_move = yz_player_move;

static int spied_move(const int dice[5], int rerolls, const int own[13], int own_extras, const int other[13],
                      int other_extras, int level, unsigned salt) {
  calls++;
  last_salt = salt;
  return direct_move(dice, rerolls, own, own_extras, other, other_extras, level, salt);
}
#define yz_player_move spied_move
