import { type ReactNode, useState } from "react";
import { Icon } from "./Icon.tsx";
import "./Disclosure.css";

interface DisclosureProps {
  summary: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}

/** Its content is rendered only while it is open. */
export function Disclosure({ summary, startsOpen = false, children }: DisclosureProps) {
  // The browser owns `open` from then on, so React must never set it again.
  const [wasOpenAtFirst] = useState(startsOpen);
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details className="disclosure" open={wasOpenAtFirst} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        <Icon name="chevron" />
        {summary}
      </summary>
      {isOpen && <div className="disclosure-content stack">{children}</div>}
    </details>
  );
}
