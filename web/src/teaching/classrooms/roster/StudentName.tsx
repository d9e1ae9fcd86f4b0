import { Trans } from "@lingui/react/macro";

/** A name, with the part that it is sorted under in bold. */
export function StudentName({ student: { name, sortedUnder } }: { student: { name: string; sortedUnder: string } }) {
  const start = name.startsWith(`${sortedUnder} `) ? 0 : name.lastIndexOf(sortedUnder);
  if (start < 0) {
    return (
      <>
        <bdi>{name}</bdi>{" "}
        <span className="muted">
          <Trans>(sorted under {sortedUnder})</Trans>
        </span>
      </>
    );
  }
  return (
    <bdi>
      {name.slice(0, start)}
      <strong>{sortedUnder}</strong>
      {name.slice(start + sortedUnder.length)}
    </bdi>
  );
}
