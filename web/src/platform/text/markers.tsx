import { Fragment, type ReactNode } from "react";

export type Blanks = readonly ReactNode[];

export const MARKER = /\{\{([1-9]\d*)\}\}/g;

/** What stands in a text for the blank at this position, from 0. */
export const marker = (position: number) => `{{${position + 1}}}`;

/** The positions that a text's markers name, in reading order. */
export const markedIn = (text: string) => [...text.matchAll(MARKER)].map((match) => Number(match[1]) - 1);

/** For an excerpt, where a blank cannot be filled in. */
export const withGaps = (text: string) => text.replace(MARKER, "____");

export const hasBlank = (text: string, blanks: Blanks) => markedIn(text).some((position) => position < blanks.length);

/** A marker that names no blank is text like any other. */
export function withBlanks(text: string, blanks: Blanks): ReactNode {
  if (!hasBlank(text, blanks)) return text;
  const fill = (position: number) => blanks[position] ?? marker(position);
  return inOrder(text.split(MARKER).map((piece, index) => (index % 2 === 0 ? piece : fill(Number(piece) - 1))));
}

/** For the pieces of a text, which have no identity but their place. */
export function inOrder(nodes: ReactNode[]): ReactNode {
  // biome-ignore lint/suspicious/noArrayIndexKey: the place is the identity
  return nodes.map((node, index) => <Fragment key={index}>{node}</Fragment>);
}
