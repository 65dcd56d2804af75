/** @import {Player} from "../../player/js/player.js" */

/**
 * The player saves its own picture, without Python. Says whether this request was for that.
 * @param {Player | undefined} player @param {import("./outbox.js").Request} request
 */
export function savedPicture(player, { name }) {
  const format = name === "picture.png" ? "png" : name === "picture.svg" && "svg";
  if (format) player?.save(format);
  return Boolean(format);
}
