const SVG = "http://www.w3.org/2000/svg";

/** Strokes on a 16 by 16 grid. */
const PATHS = {
  back: "M13 8H3m4-4L3 8l4 4",
  check: "m3 8.5 3.2 3.2L13 4.8",
  close: "m4 4 8 8m0-8-8 8",
  down: "m3.5 6 4.5 4.5L12.5 6",
  expand: "M9.5 2.5h4v4m0-4L9.3 6.7M6.5 13.5h-4v-4m0 4 4.2-4.2",
  forward: "M3 8h10M9 4l4 4-4 4",
  info: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2Zm0 5.5V11m0-5.9v.1",
  left: "M10 3.5 5.5 8l4.5 4.5",
  open: "M9.5 2.5h4v4m0-4L7.5 8.5M12 9.5v3a1 1 0 0 1-1 1H3.5a1 1 0 0 1-1-1V5a1 1 0 0 1 1-1h3",
  read: "M8 4.5C6.5 3.2 4.5 3 2 3v9c2.5 0 4.5.2 6 1.5 1.5-1.3 3.5-1.5 6-1.5V3c-2.5 0-4.5.2-6 1.5Zm0 0v9",
  retry: "M13.2 9.5A5.4 5.4 0 1 1 12.5 5M13 2v3.3H9.7",
  right: "m6 3.5 4.5 4.5L6 12.5",
  search: "M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm3.3 7.8 3.2 3.2",
  shrink: "M13.3 6.7h-4v-4m0 4 4.2-4.2M2.7 9.3h4v4m0-4-4.2 4.2",
  stop: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM3.8 3.8l8.4 8.4",
  warning: "M8 2.2 1.7 13.3h12.6ZM8 6.5v3m0 1.9v.1",
};

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const svg = document.createElementNS(SVG, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(SVG, "path")).setAttribute("d", PATHS[name]);
  return svg;
}
