import type { ReactNode } from "react";
import { Icon, type IconName } from "./Icon.tsx";
import "./EmptyState.css";

interface EmptyStateProps {
  icon: IconName;
  title: string;
  /** How something comes to be here. */
  children: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon, title, children, action }: EmptyStateProps) {
  return (
    <div className="empty-state">
      <Icon name={icon} tone="accent" />
      <strong>{title}</strong>
      <p className="muted small">{children}</p>
      {action}
    </div>
  );
}
