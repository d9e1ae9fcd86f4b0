import { type ReactNode, type Ref, useId } from "react";
import "./Card.css";

interface CardProps {
  title?: ReactNode;
  description?: ReactNode;
  action?: ReactNode;
  /** For giving the heading the focus, when the control that had it goes away. */
  headingRef?: Ref<HTMLHeadingElement>;
  children?: ReactNode;
}

export function Card({ title, description, action, headingRef, children }: CardProps) {
  const headingId = useId();
  return (
    <section className="card stack" aria-labelledby={title ? headingId : undefined}>
      {title && (
        <div className="heading-row">
          <div className="stack tight">
            <h2 id={headingId} ref={headingRef} tabIndex={-1}>
              {title}
            </h2>
            {description && <p className="muted small">{description}</p>}
          </div>
          {action}
        </div>
      )}
      {children}
    </section>
  );
}
