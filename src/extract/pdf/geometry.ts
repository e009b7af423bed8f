/** In points, with y growing down the page. */
export interface Box {
  left: number;
  right: number;
  top: number;
  bottom: number;
}

export const widthOf = ({ left, right }: Box): number => right - left;
export const heightOf = ({ top, bottom }: Box): number => bottom - top;
export const centreOf = ({ left, right }: Box): number => (left + right) / 2;
export const middleOf = ({ top, bottom }: Box): number => (top + bottom) / 2;

/** How far two boxes share their extent from left to right. A gap between them is negative. */
export const overlapAcross = (one: Box, other: Box): number =>
  Math.min(one.right, other.right) - Math.max(one.left, other.left);
export const overlapDown = (one: Box, other: Box): number =>
  Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);

export function holdsCentreOf(outer: Box, inner: Box): boolean {
  const [x, y] = [centreOf(inner), middleOf(inner)];
  return x >= outer.left && x <= outer.right && y >= outer.top && y <= outer.bottom;
}

/** Of boxes that do not meet, its width or height is negative. */
export const intersection = (one: Box, other: Box): Box => ({
  left: Math.max(one.left, other.left),
  right: Math.min(one.right, other.right),
  top: Math.max(one.top, other.top),
  bottom: Math.min(one.bottom, other.bottom),
});

export function around(boxes: Box[]): Box {
  const box = { left: Infinity, right: -Infinity, top: Infinity, bottom: -Infinity };
  for (const { left, right, top, bottom } of boxes) {
    box.left = Math.min(box.left, left);
    box.right = Math.max(box.right, right);
    box.top = Math.min(box.top, top);
    box.bottom = Math.max(box.bottom, bottom);
  }
  return box;
}

/** The box as it is seen once the page is turned so that text running at `degrees`, clockwise, is level. */
export function turned({ left, right, top, bottom }: Box, degrees: number): Box {
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  const corner = (x: number, y: number): Box => {
    const [across, down] = [x * cos + y * sin, y * cos - x * sin];
    return { left: across, right: across, top: down, bottom: down };
  };
  return around([corner(left, top), corner(right, bottom)]);
}
