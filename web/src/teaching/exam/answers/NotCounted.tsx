import { plural, t } from "@lingui/core/macro";
import { Link } from "wouter";
import { useMe } from "../../../identity/account/session.ts";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { attemptAddress } from "../exam.ts";
import { countUnsentFiles } from "../files/store.ts";
import { countUnsent } from "./shelf.ts";

export const notCounted = (count: number) =>
  plural(count, {
    one: "# answer never reached the server, so it was not counted.",
    other: "# answers never reached the server, so they were not counted.",
  });

/** For an attempt's results: the answers that this browser still keeps have no part in them. */
export function NotCounted({ attemptId }: { attemptId: number }) {
  const { id } = useMe();
  const [unsent, files] = [countUnsent(id, attemptId), countUnsentFiles(id, attemptId)];
  if (unsent + files === 0) return null;
  return (
    <Notice tone="danger">
      {unsent > 0 && `${notCounted(unsent)} `}
      {files > 0 &&
        plural(
          { count: files },
          { one: "# file has not reached the server.", other: "# files have not reached the server." },
        )}{" "}
      <Link href={attemptAddress(attemptId)}>{t`See unsent answers`}</Link>
    </Notice>
  );
}
