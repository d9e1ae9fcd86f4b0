/** Round values from 0 up to at least `highest`: five at most, and all whole. */
export function ticksUpTo(highest: number): number[] {
  const least = Math.max(1, highest / 4);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  return Array.from({ length: Math.max(1, Math.ceil(highest / step)) + 1 }, (_, index) => index * step);
}

/** At most `most` of `length` positions, evenly spaced from the first. */
export function spaced(length: number, most: number): number[] {
  const stride = Math.max(1, Math.ceil(length / most));
  return Array.from({ length: Math.ceil(length / stride) }, (_, index) => index * stride);
}

/** Charts place their marks in percent, so that they fill any width while their text keeps its size. */
export const percent = (share: number) => `${+(100 * share).toFixed(3)}%`;
