import { type ReactNode, useLayoutEffect, useRef } from "react";
import "./Page.css";

interface PageProps {
  title: string;
  lead?: ReactNode;
  action?: ReactNode;
  /** `narrow` is for a page with one task, such as signing in. */
  width?: "narrow" | "normal" | "wide";
  /** Its content takes the focus itself. */
  keepsFocus?: boolean;
  children?: ReactNode;
}

let isFirstPage = true;

export function Page({ title, lead, action, width = "normal", keepsFocus, children }: PageProps) {
  const heading = useRef<HTMLHeadingElement>(null);

  // A passive effect could come after the reader has chosen a field, and take their keys away from it.
  useLayoutEffect(() => {
    document.title = `${title} · Quizhall`;
    // No document loads between routes, so only the focus tells a screen reader that the page changed.
    if (!isFirstPage && !keepsFocus) heading.current?.focus();
    isFirstPage = false;
  }, [title, keepsFocus]);

  return (
    <div className={`page ${width}`}>
      <div className="heading-row">
        <div className="stack tight">
          <h1 ref={heading} tabIndex={-1}>
            {title}
          </h1>
          {lead && <p className="muted">{lead}</p>}
        </div>
        {action}
      </div>
      {children}
    </div>
  );
}
