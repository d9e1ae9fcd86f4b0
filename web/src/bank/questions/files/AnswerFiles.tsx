import { t } from "@lingui/core/macro";
import { type MouseEvent, use, useState } from "react";
import { Notice } from "../../../platform/ui/Notice.tsx";
import { PdfLink } from "./PdfLink.tsx";
import { type AnswerFile, LocateContext, nameOf, PDF } from "./source.ts";
import { Thumbnail } from "./Thumbnail.tsx";
import { Viewer } from "./Viewer.tsx";
import "./files.css";

/** The files of an open answer that is being read. */
export function AnswerFiles({ files = [] }: { files: AnswerFile[] | undefined }) {
  return files.length > 0 && <Gallery key={files.map(({ hash }) => hash).join()} files={files} />;
}

/** A click on a button or a link leaves the focus where it is, so that a grader's keys go on working. */
function keepFocus(event: MouseEvent) {
  if (event.target instanceof Element && event.target.closest("button, a")) event.preventDefault();
}

function Gallery({ files }: { files: AnswerFile[] }) {
  const locate = use(LocateContext);
  const [chosen, choose] = useState<string>();
  // A reader's turns are their own, and leave the answer as it is.
  const [turned, setTurned] = useState<Record<string, number>>({});

  const all = files.map(({ hash, turns = 0 }, position) => {
    const located = locate(hash);
    return { hash, located, name: nameOf(located, position), turns: turned[hash] ?? turns };
  });
  const found = all.flatMap(({ located, ...file }) => (located ? { located, ...file } : []));
  const photos = found.filter(({ located }) => located.mediaType !== PDF);
  const pdfs = found.filter(({ located }) => located.mediaType === PDF);
  const shown = photos.find(({ hash }) => hash === chosen) ?? photos[0];

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it adds no action
    <div className="answer-files" onMouseDown={keepFocus}>
      {photos.length > 1 && (
        <div className="cluster">
          {photos.map(({ hash, located, name, turns }) => (
            <button
              key={hash}
              type="button"
              className="file-choice"
              aria-pressed={hash === shown?.hash}
              onClick={() => choose(hash)}
            >
              <Thumbnail located={located} turns={turns} />
              {name}
            </button>
          ))}
        </div>
      )}
      {pdfs.length > 0 && (
        <div className="cluster">
          {pdfs.map(({ hash, located, name }) => (
            <PdfLink key={hash} name={name} located={located} />
          ))}
        </div>
      )}
      {all.map(
        ({ hash, located, name }) =>
          !located && (
            <Notice key={hash} tone="warning">
              {t`${name} is part of this answer, but it has not reached the server.`}
            </Notice>
          ),
      )}
      {shown && (
        <Viewer
          key={shown.hash}
          name={shown.name}
          address={shown.located.address}
          turns={shown.turns}
          onTurn={() => setTurned({ ...turned, [shown.hash]: (shown.turns + 1) % 4 })}
        />
      )}
    </div>
  );
}
