import { plural, t } from "@lingui/core/macro";
import type { Column } from "./grades.ts";

export function holdOf({ hold, resourceId }: Pick<Column, "hold" | "resourceId">, platformName: string) {
  switch (hold) {
    case null:
      return undefined;
    case "notOffered":
      return t`${platformName} takes no grades from Quizhall. Its admin can allow that in the tool’s settings there.`;
    case "notReleased":
      return t`The grades go to ${platformName} when you release the results. Absent students get 0, unless you excuse them.`;
    case "hidden":
      return resourceId === "course-grade"
        ? t`Students are not shown the course grade here, so it does not go to ${platformName}.`
        : t`Its feedback setting shows students nothing, so no grades go to ${platformName}.`;
    case "resit":
      return t`A resit’s released grades go to the first evaluation’s column in ${platformName}, where they count.`;
    case "archived":
      return t`It is archived, so its grades in ${platformName} stay as they are.`;
    case "turnedOff":
      return t`The course grade no longer goes to ${platformName}.`;
  }
}

export function tallyOf({ hold, arrived, waiting, refused, cleared, isTrying }: Column) {
  const isClearing = hold !== null && hold !== "archived";
  const figures: [number, string][] = [
    [arrived, plural({ count: arrived }, { one: "# arrived", other: "# arrived" })],
    [cleared, plural({ count: cleared }, { one: "# cleared", other: "# cleared" })],
    [
      waiting,
      isClearing
        ? plural({ count: waiting }, { one: "# still to clear", other: "# still to clear" })
        : plural({ count: waiting }, { one: "# waiting", other: "# waiting" }),
    ],
    [refused, plural({ count: refused }, { one: "# refused", other: "# refused" })],
  ];
  const told = figures.flatMap(([many, words]) => (many > 0 ? [words] : []));
  if (told.length > 0 || hold) return told.join(" · ");
  return isTrying ? t`Getting the grades ready…` : t`There is no grade to send.`;
}

export const notInLmsOf = (many: number, platformName: string) =>
  plural(
    { count: many },
    {
      one: `The roster has # student who did not come from ${platformName}. No grade can go there for them.`,
      other: `The roster has # students who did not come from ${platformName}. No grade can go there for them.`,
    },
  );
