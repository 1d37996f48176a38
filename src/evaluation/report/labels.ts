/** The width of a character of the plots' 12-pixel font, on average, and the height of a line. */
const CHARACTER_WIDTH = 6.8;
export const LINE_HEIGHT = 14;

const LONGEST_LABEL = 36;

/** Long names of runs differ most at their ends. */
export function shortened(label: string): string {
  return label.length > LONGEST_LABEL ? `…${label.slice(1 - LONGEST_LABEL)}` : label;
}

export function widthOf(labels: readonly string[]): number {
  return Math.max(0, ...labels.map((label) => shortened(label).length)) * CHARACTER_WIDTH;
}

/** Moves falling values apart until they are `gap` from each other, keeping them within 0 and `ceiling` if they fit. */
export function spreadApart(falling: readonly number[], gap: number, ceiling: number): number[] {
  const spread = [...falling];
  for (let index = 0; index < spread.length; index++) {
    spread[index] = Math.min(spread[index], index === 0 ? ceiling : spread[index - 1] - gap);
  }
  for (let index = spread.length - 1; index >= 0; index--) {
    spread[index] = Math.max(spread[index], index === spread.length - 1 ? 0 : spread[index + 1] + gap);
  }
  return spread;
}

export interface Point {
  label: string;
  /** In pixels. */
  x: number;
  y: number;
}

/** Where a label stands beside its point, in pixels. */
export interface Placement {
  dx: number;
  dy: number;
  textAnchor: 'start' | 'end';
}

interface Box {
  left: number;
  right: number;
  middle: number;
}

const DOT_CLEARANCE = 8;
const PLACEMENTS: Placement[] = [0, -0.7, 0.7, -1.4, 1.4, -2.2, 2.2, -3, 3].flatMap((lines) => [
  { dx: DOT_CLEARANCE, dy: lines * LINE_HEIGHT, textAnchor: 'start' },
  { dx: -DOT_CLEARANCE, dy: lines * LINE_HEIGHT, textAnchor: 'end' },
]);

const overlap = (first: Box, second: Box) =>
  first.left < second.right && second.left < first.right && Math.abs(first.middle - second.middle) < LINE_HEIGHT - 2;

/** Gives each label the nearest place that covers no point and no earlier label, between `left` and `right`. */
export function placeLabels(points: readonly Point[], left: number, right: number): Placement[] {
  const taken: Box[] = points.map(({ x, y }) => ({ left: x - 5, right: x + 5, middle: y }));
  return points.map(({ label, x, y }) => {
    const width = widthOf([label]);
    const boxAt = ({ dx, dy, textAnchor }: Placement): Box => {
      const start = x + dx - (textAnchor === 'end' ? width : 0);
      return { left: start, right: start + width, middle: y + dy };
    };
    const isFree = (box: Box) => box.left >= left && box.right <= right && !taken.some((other) => overlap(box, other));
    const placement = PLACEMENTS.find((each) => isFree(boxAt(each))) ?? PLACEMENTS[0];
    taken.push(boxAt(placement));
    return placement;
  });
}
