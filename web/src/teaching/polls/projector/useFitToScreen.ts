import { useLayoutEffect, useRef } from "react";

/** Smaller text could not be read even from the front row, so a question that needs it scrolls instead. */
const LEAST_SCALE = 0.4;
const HALVINGS = 6;
/** Where the projector's page has one column, as on a phone, it is meant to scroll. */
const ONE_COLUMN = "(max-width: 48rem)";

/** Sets `--scale` on an element to the most, up to 1, at which its card ends within the screen. */
export function useFitToScreen() {
  const content = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const element = content.current;
    if (!element) return;
    let frame = 0;
    // The size must not change within an observer's call, which the browser would report as a loop.
    const refit = () => {
      cancelAnimationFrame(frame);
      frame = requestAnimationFrame(() => rescale(element));
    };
    // Votes, the key, maths and pictures all change the height.
    const observer = new ResizeObserver(refit);
    observer.observe(element);
    addEventListener("resize", refit);
    rescale(element);
    return () => {
      observer.disconnect();
      removeEventListener("resize", refit);
      cancelAnimationFrame(frame);
    };
  }, []);
  return content;
}

function rescale(element: HTMLElement) {
  const padding = (selector: string) =>
    Number.parseFloat(getComputedStyle(element.closest(selector) ?? element).paddingBottom);
  const room = innerHeight - padding(".card") - padding(".page") - 1;
  const fitsAt = (scale: number) => {
    element.style.setProperty("--scale", String(scale));
    return element.getBoundingClientRect().bottom + scrollY <= room;
  };
  if (fitsAt(1) || matchMedia(ONE_COLUMN).matches) return;
  let [small, large] = [LEAST_SCALE, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const middle = (small + large) / 2;
    if (fitsAt(middle)) small = middle;
    else large = middle;
  }
  fitsAt(small);
}
