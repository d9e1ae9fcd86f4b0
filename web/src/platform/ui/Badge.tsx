import type { ReactNode } from "react";
import type { Tone } from "./Icon.tsx";
import "./Badge.css";

export function Badge({ tone = "neutral", children }: { tone?: Tone; children: ReactNode }) {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}
