// A reviewed game, and a place in it: just before one of the player's moves, or at the end.

import { LocalGame } from "../offline/game.js";
import { isMistake } from "./verdicts.js";

/** @import { Review } from "../noguess.js" */
/** @import { Board } from "../offline/game.js" */
/** @import { GameRecord } from "../play/record.js" */
/** @import { ReviewedMove } from "./verdicts.js" */

export class Walk {
  /**
   * @param {Review} review
   * @param {Board} board
   * @param {number} given How many of the first moves were made for the player. They are left out.
   */
  constructor(review, board, given) {
    this.review = review;
    this.given = given;
    this.moves = review.moves.slice(given);
    this.game = new LocalGame(board);
    this.game.replay(review.moves.slice(0, given));
  }

  /** An index into `moves`, or their number at the end. */
  get place() {
    return this.game.moves.length - this.given;
  }

  /** @returns {ReviewedMove | undefined} */
  get move() {
    return this.moves[this.place];
  }

  /** @returns {GameRecord} */
  get record() {
    return { code: this.review.code ?? "", moves: this.review.moves, given: this.given };
  }

  /** The place of the mistake that cost most, if the player made it. */
  get turningPoint() {
    const index = this.review.turning_point;
    return index !== null && index >= this.given ? index - this.given : null;
  }

  /** The place that tells most about the game. */
  get highlight() {
    if (this.turningPoint !== null) return this.turningPoint;
    return this.review.lost ? this.moves.length - 1 : (this.nextWhere(isMistake) ?? this.moves.length);
  }

  /** @param {number} place One that is past either end means that end. */
  goTo(place) {
    const wanted = Math.min(Math.max(place, 0), this.moves.length);
    while (this.place > wanted) this.game.undo();
    this.game.replay(this.moves.slice(this.place, wanted));
  }

  /**
   * The next place with such a verdict, going round from the end to the start.
   * @param {(verdict: ReviewedMove["verdict"]) => boolean} isWanted
   */
  nextWhere(isWanted) {
    const places = this.moves.flatMap(({ verdict }, place) => (isWanted(verdict) ? [place] : []));
    return places.find((place) => place > this.place) ?? places.at(0);
  }
}
