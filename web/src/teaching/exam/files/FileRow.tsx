import { t } from "@lingui/core/macro";
import type { ReactNode } from "react";
import { PdfLink } from "../../../bank/questions/files/PdfLink.tsx";
import { type Located, PDF } from "../../../bank/questions/files/source.ts";
import { Thumbnail } from "../../../bank/questions/files/Thumbnail.tsx";
import type { Tone } from "../../../platform/ui/Icon.tsx";
import type { Waiting } from "./FileOutbox.ts";
import type { Standing } from "./standing.ts";
import { reasonOf } from "./upload.ts";
import "./attachments.css";

const WORDS: Record<Standing, [string, Tone]> = {
  arrived: [t`Sent`, "success"],
  sending: [t`Sending…`, "neutral"],
  unknown: [t`Looking for it…`, "neutral"],
  held: [t`Not sent yet. Trying again.`, "warning"],
  unnamed: [t`Not sent yet. Trying again.`, "warning"],
  late: [t`The server does not take it now.`, "danger"],
  refused: [t`It cannot be sent.`, "danger"],
  missing: [
    t`The browser in which it was added has not sent it. Open Quizhall there, or remove it and add it again.`,
    "danger",
  ],
};

interface FileRowProps {
  name: string;
  located: Located | undefined;
  turns?: number;
  standing: Standing;
  waiting: Waiting | undefined;
  isOpen?: boolean;
  /** With it, a press on a photo shows it larger, in `below`. */
  onOpen?(): void;
  below?: ReactNode;
  /** Its actions. */
  children?: ReactNode;
}

export function FileRow({ name, located, turns, standing, waiting, isOpen, onOpen, below, children }: FileRowProps) {
  const [words, tone] = WORDS[standing];
  const thumbnail = <Thumbnail located={located} turns={turns} />;
  const isPdf = located?.mediaType === PDF;
  return (
    <li>
      <div className="attached-file">
        {onOpen && located && !isPdf ? (
          <button
            type="button"
            className="file-choice"
            aria-label={t`Look at ${name}`}
            aria-expanded={isOpen}
            onClick={onOpen}
          >
            {thumbnail}
          </button>
        ) : (
          thumbnail
        )}
        <div className="stack tight">
          <p className="small" role="status">
            <strong>{name}</strong> <span data-tone={tone}>{reasonOf(waiting?.trouble) ?? words}</span>
          </p>
          <div className="cluster">
            {isPdf && onOpen && <PdfLink name={name} located={located} />}
            {children}
          </div>
        </div>
      </div>
      {below}
    </li>
  );
}
