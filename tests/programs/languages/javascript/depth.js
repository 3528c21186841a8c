/**
 * @param {number} levels
 * @returns {number}
 */
function depth(levels) {
  return levels === 0 ? 0 : 1 + depth(levels - 1);
}

module.exports = { depth };
