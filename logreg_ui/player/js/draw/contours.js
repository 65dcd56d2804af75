// Where a function equals a level: exactly for a plane, and by marching squares for a grid.

/**
 * The part of the line a·x + b·y + c = 0 on which every one of `limits` is at least 0.
 * @param {number[]} line @param {number[][]} limits Each is another [a, b, c].
 * @returns {number[][]} Its two ends, or nothing.
 */
export function clipLine([a, b, c], limits) {
  const size = Math.hypot(a, b);
  if (!size) return [];
  const [nx, ny, offset] = [a / size, b / size, -c / size];
  let [from, to] = [-Infinity, Infinity];
  for (const [p, q, r] of limits) {
    const here = (p * nx + q * ny) * offset + r;
    const gain = q * nx - p * ny;
    if (gain > 0) from = Math.max(from, -here / gain);
    else if (gain < 0) to = Math.min(to, -here / gain);
    else if (here < 0) return [];
  }
  return from < to ? [from, to].map((t) => [nx * offset - ny * t, ny * offset + nx * t]) : [];
}

/**
 * Joined-up lines, as column, row, column, row..., with NaN between one line and the next.
 * @param {ArrayLike<number>} values @param {number} columns @param {number} level
 * @param {(corner: number) => boolean} [wanted] Which cells to look in.
 */
export function contour(values, columns, level, wanted = () => true) {
  // Edge 2i leads right from node i, and edge 2i + 1 leads down.
  /** @type {Map<number, number[]>} */
  const joined = new Map();
  /** @type {(from: number, to: number) => void} */
  const join = (from, to) => void joined.set(from, [...(joined.get(from) ?? []), to]);
  for (let i = 0; i < values.length - columns; i++) {
    const a = values[i] >= level;
    const b = values[i + 1] >= level;
    const c = values[i + columns + 1] >= level;
    const d = values[i + columns] >= level;
    if ((a === b && b === c && c === d) || i % columns === columns - 1 || !wanted(i)) continue;
    const crossed = [a !== b, b !== c, c !== d, d !== a];
    const edges = [2 * i, 2 * i + 3, 2 * (i + columns), 2 * i + 1].filter((_, side) => crossed[side]);
    edges.forEach((edge, j) => join(edge, edges[j ^ 1]));
  }

  const points = [];
  const ends = [...joined.keys()].filter((edge) => joined.get(edge)?.length === 1);
  for (const first of [...ends, ...joined.keys()]) {
    if (!joined.get(first)?.length) continue;
    /** @type {number | undefined} */
    let edge = first;
    while (edge !== undefined) {
      const [node, down] = [edge >> 1, edge & 1];
      const part = (level - values[node]) / (values[node + (down ? columns : 1)] - values[node]);
      points.push((node % columns) + (down ? 0 : part), Math.floor(node / columns) + (down ? part : 0));
      /** @type {number | undefined} */
      const next = joined.get(edge)?.pop();
      const back = joined.get(next ?? -1);
      back?.splice(back.indexOf(edge), 1);
      edge = next;
    }
    points.push(NaN, NaN);
  }
  return points;
}
