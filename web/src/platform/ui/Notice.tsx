import type { ReactNode } from "react";
import { Icon, type IconName, type Tone } from "./Icon.tsx";
import "./Notice.css";

const ICONS: Record<Tone, IconName> = {
  neutral: "info",
  accent: "info",
  success: "check",
  warning: "alert",
  danger: "alert",
};

/** A screen reader announces the tones that report an outcome: `danger` and `success`. */
export function Notice({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  const role = tone === "danger" ? "alert" : tone === "success" ? "status" : undefined;
  return (
    <div className="notice" data-tone={tone} role={role}>
      <Icon name={ICONS[tone]} tone={tone} />
      <div>{children}</div>
    </div>
  );
}
