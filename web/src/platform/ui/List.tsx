import type { ReactNode } from "react";
import "./List.css";

export function List({ children }: { children: ReactNode }) {
  return <ul className="list">{children}</ul>;
}

interface RowProps {
  title: ReactNode;
  badges?: ReactNode;
  /** Short facts under the title. */
  children?: ReactNode;
  actions?: ReactNode;
}

export function Row({ title, badges, children, actions }: RowProps) {
  return (
    <li className="heading-row">
      <div className="stack tight">
        <div className="cluster">
          <span className="row-title">{title}</span>
          {badges}
        </div>
        {children && <div className="row-facts muted small">{children}</div>}
      </div>
      {actions && <div className="cluster">{actions}</div>}
    </li>
  );
}
