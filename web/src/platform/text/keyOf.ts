/** `key`, if it is one of the table's own. For words that come from outside, as from the page's address. */
export function keyOf<T extends object>(table: T, key: string | null): keyof T | undefined {
  return key !== null && Object.hasOwn(table, key) ? (key as keyof T) : undefined;
}
