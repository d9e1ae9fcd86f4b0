import { t } from "@lingui/core/macro";
import { useEffect, useRef } from "react";
import { hasStatus } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { isUnsaved, type SessionState } from "./session.ts";
import type { Actions } from "./useActions.ts";

function statusOf(state: SessionState): string {
  if (isUnsaved(state)) return t`Unsaved changes`;
  if (!state.base) return t`Nothing written yet`;
  return state.base.draft ? t`Saved as a draft` : t({ message: "Published", context: "question" });
}

export function SaveBar({ state, actions }: { state: SessionState; actions: Actions }) {
  const { base } = state;
  const { failure, isBusy } = actions;
  const saveButton = useRef<HTMLButtonElement>(null);
  const bar = useRef<HTMLElement>(null);
  useEffect(() => {
    if (failure) bar.current?.scrollIntoView({ block: "nearest" });
  }, [failure]);

  const discard = isUnsaved(state)
    ? { label: t`Discard changes`, act: actions.discardChanges }
    : base?.draft && base.published && { label: t`Discard draft`, act: actions.discardDraft };

  return (
    <section ref={bar} className="save-bar" aria-label={t({ message: "Saving", context: "region of the editor" })}>
      {failure && (
        <Notice tone="danger">
          <div className="heading-row">
            <p>{failure.message}</p>
            {base && hasStatus(failure, 404) && (
              <Button small onClick={actions.saveAsNew}>
                {t`Save as a new question`}
              </Button>
            )}
          </div>
        </Notice>
      )}
      <div className="save-status">
        <p className="muted small">{statusOf(state)}</p>
        {discard && (
          <Button
            variant="quiet"
            small
            busy={isBusy}
            onClick={() => {
              discard.act();
              saveButton.current?.focus();
            }}
          >
            {discard.label}
          </Button>
        )}
        {state.discarded && (
          <Button
            variant="quiet"
            small
            onClick={() => {
              actions.bringBackDiscarded();
              saveButton.current?.focus();
            }}
          >
            {t`Bring back my text`}
          </Button>
        )}
      </div>
      <div className="cluster">
        <Button
          ref={saveButton}
          busy={isBusy}
          title={t`Ctrl+S`}
          aria-keyshortcuts="Control+S Meta+S"
          onClick={() => actions.save(false)}
        >
          {t`Save draft`}
        </Button>
        <Button
          variant="primary"
          busy={isBusy}
          title={t`Ctrl+Enter`}
          aria-keyshortcuts="Control+Enter Meta+Enter"
          onClick={() => actions.save(true)}
        >
          {t`Publish`}
        </Button>
      </div>
    </section>
  );
}
