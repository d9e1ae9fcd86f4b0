import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { Link, useLocation } from "wouter";
import "./Tabs.css";

interface TabsProps {
  label: string;
  tabs: { title: string; content: ReactNode }[];
}

export function Tabs({ label, tabs }: TabsProps) {
  const id = useId();
  const [selected, select] = useState(0);

  function move({ key }: KeyboardEvent) {
    const targets: Record<string, number> = { ArrowLeft: selected - 1, ArrowRight: selected + 1, Home: 0, End: -1 };
    const target = targets[key];
    if (target === undefined) return;
    const index = (target + tabs.length) % tabs.length;
    select(index);
    document.getElementById(`${id}-${index}`)?.focus();
  }

  return (
    <div className="stack">
      <div className="tabs" role="tablist" aria-label={label} onKeyDown={move}>
        {tabs.map(({ title }, index) => (
          <button
            key={title}
            id={`${id}-${index}`}
            type="button"
            role="tab"
            aria-selected={index === selected}
            aria-controls={`${id}-panel`}
            tabIndex={index === selected ? 0 : -1}
            onClick={() => select(index)}
          >
            {title}
          </button>
        ))}
      </div>
      <div key={selected} id={`${id}-panel`} role="tabpanel" aria-labelledby={`${id}-${selected}`}>
        {tabs[selected]?.content}
      </div>
    </div>
  );
}

/** Looks like `Tabs`, but each one is a page with an address. */
export function TabLinks({ label, links }: { label: string; links: [href: string, title: ReactNode][] }) {
  const [location] = useLocation();
  return (
    <nav className="tabs" aria-label={label}>
      {links.map(([href, title]) => (
        <Link key={href} href={href} aria-current={href === location ? "page" : undefined}>
          {title}
        </Link>
      ))}
    </nav>
  );
}
