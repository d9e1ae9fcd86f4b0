import { type ReactNode, useLayoutEffect, useRef } from "react";

/**
 * The place for notices that come and go by themselves, such as one about the connection. It goes last on its page, so
 * that they push nothing aside. It never shrinks, because a page that is scrolled to its end would move then.
 */
export function NoticeFoot({ children }: { children: ReactNode }) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const foot = element.current;
    if (foot) foot.style.minHeight = `${foot.offsetHeight}px`;
  });
  return (
    <div ref={element} className="stack" role="status">
      {children}
    </div>
  );
}
