import { t } from "@lingui/core/macro";
import { useMutation } from "@tanstack/react-query";
import { type ClipboardEvent, type DragEvent, type ReactNode, useRef } from "react";
import { flushSync } from "react-dom";
import { isSound } from "../../platform/text/addresses.ts";
import type { TextFormat } from "../../platform/text/RichText.tsx";
import { Button } from "../../platform/ui/Button.tsx";
import { SelectField } from "../../platform/ui/Field.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { placeholder } from "../questions/editing/formulas.ts";
import { uploadImage } from "./calls.ts";
import { insert, isRichField, selectIn, surround, surroundAsCode, type } from "./textarea.ts";

const FORMATS: [TextFormat, string][] = [
  ["plain", t`Plain text`],
  ["markdown", "Markdown"],
];

const MARKS = [
  [t`Bold`, "**"],
  [t`Italic`, "*"],
  [t`Maths`, "$"],
] as const;

const PICTURES = "image/png,image/jpeg,image/gif,image/webp,image/svg+xml";
const SOUNDS = ".mp3,.ogg,.oga,.opus,.wav,.m4a,.flac,.webm,.weba";

const wordsIn = (fileName: string) =>
  fileName
    .replace(/\.\w+$/, "")
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim();

interface TextToolsProps {
  poolId: number;
  format: TextFormat;
  /** The names of the question's variables. */
  variables: string[];
  onFormat(format: TextFormat): void;
  /** A picture or a sound was put into a text, and only Markdown can show it. */
  onImage(): void;
  children: ReactNode;
}

/** One toolbar for all the texts inside it: it acts on the one that last had the focus. Each takes files too. */
export function TextTools({ poolId, format, variables, onFormat, onImage, children }: TextToolsProps) {
  const box = useRef<HTMLDivElement>(null);
  const picker = useRef<HTMLInputElement>(null);
  const lastFocused = useRef<HTMLTextAreaElement>(null);

  function fieldFor(element: unknown = lastFocused.current) {
    const candidates = [element, lastFocused.current, box.current?.querySelector("textarea")];
    return candidates.filter(isRichField).find((field) => field.isConnected);
  }

  const images = useMutation({
    async mutationFn({ files, target }: { files: File[]; target?: unknown }) {
      const wanted = fieldFor(target);
      for (const file of files) {
        const { url } = await uploadImage(poolId, file);
        const field = fieldFor(wanted);
        if (!field) return;
        // A recording is usually named by what it says, which may be the answer.
        const description = isSound(url) ? t`sound` : wordsIn(file.name) || t`image`;
        const image = `![${description}](${url})`;
        flushSync(() => insert(field, image));
        flushSync(onImage);
        // Typing then replaces the file's name with words for those who cannot see the image.
        if (files.length === 1) selectIn(field, image, description);
      }
    },
  });

  function onPaste(event: ClipboardEvent) {
    const { files, types } = event.clipboardData;
    // A word processor adds a picture of the text that was copied.
    if (files.length === 0 || (types.includes("text/plain") && types.includes("text/html"))) return;
    event.preventDefault();
    images.mutate({ files: [...files], target: event.target });
  }

  const carriesFiles = (event: DragEvent) => event.dataTransfer.types.includes("Files");

  function onDrop(event: DragEvent) {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    images.mutate({ files: [...event.dataTransfer.files], target: event.target });
  }

  function tool(label: string, act: (field: HTMLTextAreaElement) => void) {
    const onClick = () => {
      const field = fieldFor();
      if (field) act(field);
    };
    return (
      <Button key={label} variant="quiet" small onClick={onClick}>
        {label}
      </Button>
    );
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it only hears what happens to the fields inside it
    <div
      ref={box}
      className="stack"
      onFocus={({ target }) => {
        if (isRichField(target)) lastFocused.current = target;
      }}
      onPaste={onPaste}
      onDragOver={(event) => carriesFiles(event) && event.preventDefault()}
      onDrop={onDrop}
    >
      <div className="text-tools">
        <SelectField
          label={t`Format`}
          hideLabel
          options={FORMATS}
          value={format}
          onChange={({ target }) => onFormat(target.value as TextFormat)}
        />
        <div className="text-buttons">
          {format === "markdown" && MARKS.map(([label, mark]) => tool(label, (field) => surround(field, mark, mark)))}
          {tool(t`Code`, surroundAsCode)}
          <Button
            variant="quiet"
            small
            icon="image"
            title={t`You can also paste or drop one`}
            busy={images.isPending}
            onClick={() => picker.current?.click()}
          >
            {images.isPending ? t`Adding…` : t`Picture or sound`}
          </Button>
        </div>
        {variables.length > 0 && (
          <fieldset className="text-buttons variable-buttons" aria-label={t`Insert a variable`}>
            <span className="muted small">{t`Insert`}</span>
            {variables.map(placeholder).map((text) => tool(text, (field) => type(field, text)))}
          </fieldset>
        )}
        <input
          ref={picker}
          type="file"
          accept={`${PICTURES},${SOUNDS}`}
          multiple
          hidden
          onChange={({ target }) => {
            images.mutate({ files: [...(target.files ?? [])] });
            fieldFor()?.focus();
            target.value = "";
          }}
        />
        {images.error && <Notice tone="danger">{images.error.message}</Notice>}
      </div>
      {children}
    </div>
  );
}
