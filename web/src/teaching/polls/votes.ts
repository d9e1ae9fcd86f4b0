import { plural } from "@lingui/core/macro";

export const countVotes = (count: number) => plural(count, { one: "# vote", other: "# votes" });
