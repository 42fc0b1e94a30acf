// Five dice: the 252 rolls, the 462 keeps, and how they connect. They are numbered as in core/game/dice.py.
// Dice are text, such as "11346".

export const FACES = ["1", "2", "3", "4", "5", "6"];
export const THROWS = 6 ** 5;

/** @type {(size: number) => string[]} */
function ofSize(size) {
  if (size === 0) return [""];
  return ofSize(size - 1).flatMap((dice) => FACES.filter((face) => face >= dice.slice(-1)).map((face) => dice + face));
}

export const KEEPS = [0, 1, 2, 3, 4, 5].flatMap(ofSize);
export const FIRST_ROLL = KEEPS.indexOf("11111");
export const ROLLS = KEEPS.slice(FIRST_ROLL);
const NUMBERS = Object.fromEntries(KEEPS.map((keep, number) => [keep, number]));

/** @param {string} dice */
export const sorted = (dice) => [...dice].sort().join("");

/** @param {string} dice */
export const keepNumber = (dice) => NUMBERS[sorted(dice)];

/** @param {string} dice */
export const rollNumber = (dice) => keepNumber(dice) - FIRST_ROLL;

/** [keep][face - 1]: that keep with one more die. */
export const ONE_MORE = KEEPS.slice(0, FIRST_ROLL).map((keep) => FACES.map((face) => keepNumber(keep + face)));

/** [roll]: each keep that rerolls at least one die, fewest dice first. */
export const KEEPS_OF = ROLLS.map((roll) => {
  const parts = [...roll].reduce((found, die) => [...found, ...found.map((part) => part + die)], [""]);
  return [...new Set(parts.map(keepNumber))].filter((keep) => keep < FIRST_ROLL).sort((a, b) => a - b);
});

/** [roll]: the face of a Yahtzee, and 0 for any other roll. */
export const FIVE_ALIKE = ROLLS.map((roll) => (roll[0] === roll[4] ? Number(roll[0]) : 0));

/**
 * Where each die of a keep lies among the dice, or -1 for one that is not there.
 * @param {string} keep
 * @param {string} dice
 */
export function placesOf(keep, dice) {
  const left = [...dice];
  return [...keep].map((die) => {
    const place = left.indexOf(die);
    if (place >= 0) left[place] = "";
    return place;
  });
}

/**
 * @param {string} dice
 * @param {string} keep
 */
export const includes = (dice, keep) => !placesOf(keep, dice).includes(-1);

/**
 * @param {string} dice
 * @param {number[]} held  places
 */
export const keptOf = (dice, held) => sorted(held.map((place) => dice[place]).join(""));

/**
 * The table after a reroll: held dice stay, and fresh ones fill the other places. A gap is a space.
 * @param {string} dice
 * @param {number[]} held
 * @param {string} fresh
 */
export function refilled(dice, held, fresh) {
  const thrown = [...fresh];
  return [0, 1, 2, 3, 4].map((place) => (held.includes(place) ? dice[place] : (thrown.shift() ?? " "))).join("");
}

/** @param {number} number  any whole number: its last five digits in base six are the dice */
export const throwOf = (number) =>
  [...(number % THROWS).toString(6).padStart(5, "0")].map((digit) => FACES[Number(digit)]).join("");

/**
 * Dice as people type them: "11346", "1 1 3 4 6" or "1,1,3,4,6".
 * @param {string} text
 */
export function typedDice(text) {
  const dice = text.normalize("NFKC").replace(/[\s,;.\-()[\]]/g, "");
  const stray = /[^1-6]/u.exec(dice);
  if (stray) throw new Error(`A die shows 1 to 6, not ${stray[0]}.`);
  if (dice.length > 5) throw new Error(`A roll has five dice, but ${dice} has ${dice.length}.`);
  return dice;
}
