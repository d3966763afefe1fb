// Keeps a number between two bounds.

/**
 * Return the number between `least` and `most` that is nearest to `value`.
 * @param {number} value
 * @param {number} least
 * @param {number} most
 */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}
