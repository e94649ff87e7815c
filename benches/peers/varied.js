// Six more large games from benches/games, in the manner of large.js, whose helpers they use.
/* global below, deal, newDeck, rank */

// The packs bought in sticker-album.game.
function stickerAlbum(n) {
  let packs = 0;
  for (let i = 0; i < n; i++) {
    const owned = Array(60).fill(false);
    for (let different = 0; different < 50; packs++) {
      for (let k = 0; k < 5; k++) {
        const sticker = below(60);
        if (!owned[sticker]) different++;
        owned[sticker] = true;
      }
    }
  }
  return packs / n;
}

// Whether growing-urn.game is won.
function growingUrn(n) {
  let wins = 0;
  for (let i = 0; i < n; i++) {
    const urn = [0, 0, 0, 1, 1, 2, 2, 3, 4];
    const drawn = [0, 0, 0, 0, 0];
    for (let k = 0; k < 30; k++) {
      const ball = urn[below(urn.length)];
      urn.push(ball);
      drawn[ball]++;
    }
    if (drawn[0] > Math.max(drawn[1], drawn[2])) wins++;
  }
  return wins / n;
}

// Whether the first player wins four-ladders.game.
function fourLadders(n) {
  const from = [1, 4, 9, 16, 21, 28, 36, 47, 49, 51, 56, 62, 64, 71, 80, 87, 93, 95, 98];
  const to = [38, 14, 31, 6, 42, 84, 44, 26, 11, 67, 53, 19, 60, 91, 100, 24, 73, 75, 78];
  const jump = Array.from({ length: 101 }, (_, square) => to[from.indexOf(square)] ?? square);
  let wins = 0;
  for (let i = 0; i < n; i++) {
    const squares = [0, 0, 0, 0];
    let player = 3;
    while (squares[player] < 100) {
      player = (player + 1) % 4;
      const reached = squares[player] + 1 + below(6);
      if (reached <= 100) squares[player] = jump[reached];
    }
    if (player === 0) wins++;
  }
  return wins / n;
}

// Deals five cards from deck[first..], and gives how many are alike, their pairs and the highest.
function fiveCards(deck, first) {
  const counts = Array(14).fill(0);
  let [alike, pairs, highest] = [0, 0, 0];
  for (let k = first; k < first + 5; k++) {
    const number = rank(deal(deck, k));
    const count = ++counts[number];
    alike = Math.max(alike, count);
    pairs += count === 2 ? 1 : count === 3 ? -1 : 0;
    highest = Math.max(highest, number);
  }
  return { alike, pairs, highest };
}

// Net result of stud-poker.game, with the strategy "pair or king".
function studPoker(n) {
  const deck = newDeck();
  const worth = ({ alike, pairs, highest }) => 100 * alike + 20 * pairs + highest;
  let net = 0;
  for (let i = 0; i < n; i++) {
    const hand = fiveCards(deck, 0);
    const house = fiveCards(deck, 5);
    if (hand.alike < 2 && hand.highest < 13) net--;
    else net += worth(hand) > worth(house) ? 3 : -3;
  }
  return net / n;
}

// Whether the first player wins matching-hands.game.
function matchingHands(n) {
  const deck = newDeck();
  let wins = 0;
  for (let i = 0; i < n; i++) {
    const score = [0, 0, 0];
    for (let turn = 0; turn < 6; turn++) {
      const { alike, pairs } = fiveCards(deck, 5 * turn);
      score[turn % 3] += alike >= 3 ? pairs + 3 : pairs;
    }
    if (score[0] > Math.max(score[1], score[2])) wins++;
  }
  return wins / n;
}

// The score in yacht.game, with the strategy "fives and sixes".
function yacht(n) {
  let score = 0;
  for (let i = 0; i < 3 * n; i++) {
    const hand = [0, 0, 0, 0, 0];
    for (let roll = 0; roll < 3; roll++) {
      for (let k = 0; k < 5; k++) if (hand[k] < 5) hand[k] = 1 + below(6);
    }
    const counts = Array(7).fill(0);
    for (const die of hand) {
      score += die;
      if (++counts[die] === 4) score += 25;
    }
  }
  return score / n;
}

// Net result of hidden-three-cards.game, where best play bets on 22 or more.
function threeHiddenCards(n) {
  const deck = newDeck();
  const sum = (k) => rank(deal(deck, k)) + rank(deal(deck, k + 1)) + rank(deal(deck, k + 2));
  let net = 0;
  for (let i = 0; i < n; i++) {
    const dealer = sum(0);
    const hand = sum(3);
    if (hand >= 22) net += hand > dealer ? 1 : -1;
  }
  return net / n;
}

const varied = {
  stickerAlbum,
  growingUrn,
  fourLadders,
  studPoker,
  matchingHands,
  yacht,
  threeHiddenCards,
};
if (typeof module !== "undefined") module.exports = varied;
