import { type ReactNode, useState } from "react";
import { Icon } from "./Icon.tsx";
import "./Disclosure.css";

/** Its content is rendered only while it is open. */
export function Disclosure({ summary, children }: { summary: ReactNode; children: ReactNode }) {
  const [isOpen, setOpen] = useState(false);
  return (
    <details className="disclosure" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron" />
        {summary}
      </summary>
      {isOpen && <div className="disclosure-content stack">{children}</div>}
    </details>
  );
}
