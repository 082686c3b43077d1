/** A canvas's width and height in pixels, and its pixels to one of CSS. */
export type Measures = [width: number, height: number, density: number];

/** Past this, a phone spends its battery on detail that nobody sees. */
const greatestDensity = 2;

export function measure(canvas: HTMLCanvasElement): Measures {
  const density = Math.min(devicePixelRatio, greatestDensity);
  const pixels = (length: number) => Math.max(Math.round(length * density), 2);
  return [pixels(canvas.clientWidth), pixels(canvas.clientHeight), density];
}
