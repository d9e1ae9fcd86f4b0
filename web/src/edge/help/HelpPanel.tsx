import { t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { useMutation } from "@tanstack/react-query";
import { type KeyboardEvent, useEffect, useId, useLayoutEffect, useRef, useState } from "react";
import { createPortal } from "react-dom";
import { each } from "../../bank/questions/shared/lists.ts";
import { api, reply, type Schemas } from "../../platform/api/client.ts";
import { Button } from "../../platform/ui/Button.tsx";
import { TextArea } from "../../platform/ui/Field.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { Outgoing } from "./Outgoing.tsx";
import { Reply } from "./Reply.tsx";
import "./HelpPanel.css";

type Turn = Schemas["HelpAnswer"] & { question: string };

/** As many as the server uses. */
const TURNS_SENT = 8;
const MAX_QUESTION = 4000;

const EXAMPLES = [t`How do I give one student extra time?`, t`Which of my questions were the hardest?`];

export default function HelpPanel({ isOpen, onClose }: { isOpen: boolean; onClose(): void }) {
  const [turns, setTurns] = useState<Turn[]>([]);
  const [draft, setDraft] = useState("");
  const titleId = useId();
  const input = useRef<HTMLTextAreaElement>(null);
  const log = useRef<HTMLDivElement>(null);

  const asking = useMutation({
    mutationFn(question: string) {
      const earlier = turns.slice(-TURNS_SENT).map(({ question, answer }) => ({ question, answer }));
      return reply(api.POST("/app/api/help", { body: { question, earlier, page: location.pathname } }));
    },
    onSuccess: (answer, question) => setTurns([...turns, { question, ...answer }]),
  });
  const unanswered = asking.isPending || asking.isError ? asking.variables : undefined;

  function ask(question: string) {
    asking.mutate(question);
    input.current?.focus();
  }
  function send() {
    if (!draft.trim() || asking.isPending) return;
    ask(draft.trim());
    setDraft("");
  }
  function startOver() {
    setTurns([]);
    asking.reset();
    input.current?.focus();
  }
  function sendOnEnter(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    send();
  }

  useLayoutEffect(() => {
    if (isOpen) input.current?.focus();
  }, [isOpen]);
  useEffect(() => {
    if (asking.status !== "idle") log.current?.lastElementChild?.scrollIntoView({ block: "nearest" });
  }, [asking.status]);

  const isEmpty = turns.length === 0 && !unanswered;
  return createPortal(
    <aside
      className="help-panel"
      hidden={!isOpen}
      aria-labelledby={titleId}
      onKeyDown={(event) => {
        // The page beside it may have keys of its own.
        event.stopPropagation();
        if (event.key === "Escape") onClose();
      }}
    >
      <div className="help-head">
        <h2 id={titleId}>{t`Help assistant`}</h2>
        {!isEmpty && (
          <Button variant="quiet" small busy={asking.isPending} onClick={startOver}>
            {t`Start over`}
          </Button>
        )}
        <Button variant="quiet" small icon="close" aria-label={t`Close the help`} onClick={onClose} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard scrolls only what can take the focus */}
      <div ref={log} className="help-log stack" role="log" aria-label={t`Conversation`} tabIndex={0}>
        {isEmpty && <Introduction onAsk={ask} />}
        {each(turns, ({ question, answer, consulted }) => (
          <div className="stack">
            <p className="help-question" dir="auto">
              {question}
            </p>
            <Reply text={answer} />
            {consulted.length > 0 && (
              <p className="muted small">
                <Consulted titles={consulted.join(" · ")} />
              </p>
            )}
          </div>
        ))}
        {unanswered && (
          <div className="stack">
            <p className="help-question" dir="auto">
              {unanswered}
            </p>
            {asking.error ? (
              <Notice tone="danger">
                <div className="heading-row">
                  <p>{asking.error.message}</p>
                  <Button small onClick={() => ask(unanswered)}>
                    {t`Try again`}
                  </Button>
                </div>
              </Notice>
            ) : (
              <p className="muted">{t`Looking into it…`}</p>
            )}
          </div>
        )}
      </div>
      <div className="help-form">
        {draft.trim() && <Outgoing draft={draft.trim()} />}
        <TextArea
          ref={input}
          label={t`Your question`}
          hideLabel
          placeholder={t`Ask a question`}
          rows={2}
          maxLength={MAX_QUESTION}
          value={draft}
          onChange={({ target }) => setDraft(target.value)}
          onKeyDown={sendOnEnter}
        />
        <Button variant="primary" busy={asking.isPending} onClick={send}>
          {t`Ask`}
        </Button>
      </div>
    </aside>,
    document.body,
  );
}

/** The tools' titles are English, like the manual. */
function Consulted({ titles }: { titles: string }) {
  return (
    <Trans>
      Consulted: <span lang="en">{titles}</span>
    </Trans>
  );
}

function Introduction({ onAsk }: { onAsk(question: string): void }) {
  return (
    <>
      <p>{t`Ask how to do something, or about your courses, questions and released results. It only reads.`}</p>
      <div className="cluster">
        {EXAMPLES.map((example) => (
          <Button key={example} small onClick={() => onAsk(example)}>
            {example}
          </Button>
        ))}
      </div>
      <p className="muted small">
        {t`A language model writes the answers, and can be wrong. It gets placeholders for your students’ names and addresses.`}
      </p>
    </>
  );
}
