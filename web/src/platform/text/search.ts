const folded = (text: string) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

/** Those whose name or address has each word of `search`, in any case and with any accents. */
export function findPeople<T extends { name: string; email?: string }>(people: T[], search: string): T[] {
  const words = folded(search).match(/\S+/g) ?? [];
  return people.filter(({ name, email = "" }) => words.every((word) => folded(`${name} ${email}`).includes(word)));
}
