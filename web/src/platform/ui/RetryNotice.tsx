import { Notice } from "./Notice.tsx";

interface RetryNoticeProps {
  of: { failure: Error | undefined; isRetrying: boolean };
  /** Says what is being tried again. */
  children: string;
}

/** At the end of a long dialog, it would otherwise go unseen. */
function reveal(element: HTMLElement | null) {
  if (element?.closest("dialog")) element.scrollIntoView({ block: "nearest" });
}

/** Why an action of `useRetried` has not gone through. It goes below the action's button, so as not to move it. */
export function RetryNotice({ of: { failure, isRetrying }, children }: RetryNoticeProps) {
  if (!failure) return null;
  return (
    <div ref={reveal}>
      <Notice tone="danger">
        <p>{failure.message}</p>
        {isRetrying && <p>{children}</p>}
      </Notice>
    </div>
  );
}
