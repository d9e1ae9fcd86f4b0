import { type ReactNode, useEffect, useRef, useState } from "react";

/** Lets what is too wide scroll sideways. Only then is it a stop for the Tab key, so that the arrows can scroll it. */
export function Scroller({ children }: { children: ReactNode }) {
  const element = useRef<HTMLSpanElement>(null);
  const [overflows, setOverflows] = useState(false);

  useEffect(() => {
    const box = element.current;
    if (!box) return;
    const observer = new ResizeObserver(() => setOverflows(box.scrollWidth > box.clientWidth));
    for (const watched of [box, ...box.children]) observer.observe(watched);
    return () => observer.disconnect();
  }, []);

  return (
    <span ref={element} className="scroller" tabIndex={overflows ? 0 : undefined}>
      {children}
    </span>
  );
}
