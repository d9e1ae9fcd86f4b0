import type { ComponentProps, ReactNode } from "react";
import { Link } from "wouter";
import type { Repeats } from "./doublePresses.ts";
import { Icon, type IconName } from "./Icon.tsx";
import "./Button.css";

interface Look {
  /** A screen or a dialog has one `primary` at most. */
  variant?: "primary" | "secondary" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
  /** Quick presses all count, as on Next. Without it, the second half of a double press is ignored. */
  repeats?: Repeats;
}

export interface ButtonProps extends Look, Omit<ComponentProps<"button">, "className"> {
  /** Ignores presses but keeps the focus, which `disabled` would drop. */
  busy?: boolean;
}

const classes = ({ variant = "secondary", small }: Look) => `button ${variant}${small ? " small" : ""}`;

export function Button({ variant, small, icon, repeats, busy, onClick, children, ...rest }: ButtonProps) {
  return (
    <button
      type="button"
      className={classes({ variant, small })}
      data-repeats={repeats}
      aria-disabled={busy || undefined}
      onClick={busy ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {icon && <Icon name={icon} />}
      {children}
    </button>
  );
}

interface LinkButtonProps extends Look {
  href: string;
  /** The address is the server's, and no route of the app. */
  leavesApp?: boolean;
  children: ReactNode;
}

export function LinkButton({ href, leavesApp, icon, repeats, children, ...look }: LinkButtonProps) {
  const Anchor = leavesApp ? "a" : Link;
  return (
    <Anchor href={href} className={classes(look)} data-repeats={repeats}>
      {icon && <Icon name={icon} />}
      {children}
    </Anchor>
  );
}
