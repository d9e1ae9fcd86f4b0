import { t } from "@lingui/core/macro";
import { useId, useRef, useState } from "react";
import { Button } from "../../platform/ui/Button.tsx";
import { TextField } from "../../platform/ui/Field.tsx";

interface TagsFieldProps {
  tags: string[];
  /** Those of the pool, to be suggested. */
  known: string[];
  onChange(tags: string[]): void;
}

export function TagsField({ tags, known, onChange }: TagsFieldProps) {
  const listId = useId();
  const input = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState("");

  function add(texts: string[], rest = "") {
    const added = texts.map((text) => text.trim()).filter(Boolean);
    if (added.length > 0) onChange([...new Set([...tags, ...added])]);
    setTyped(rest);
  }

  function type(text: string) {
    const pieces = known.includes(text) ? [text] : text.split(",");
    add(pieces.slice(0, -1), pieces.at(-1));
  }

  function remove(tag: string) {
    onChange(tags.filter((other) => other !== tag));
    input.current?.focus();
  }

  return (
    <div className="tags-field stack tight">
      <TextField
        ref={input}
        label={t`Tags`}
        name="tags"
        placeholder={t`Type a tag, then Enter`}
        autoComplete="off"
        list={listId}
        value={typed}
        onChange={({ target }) => type(target.value)}
        onBlur={() => add([typed])}
        onKeyDown={({ key, ctrlKey, metaKey, nativeEvent }) => {
          const saves = key === "s" && (ctrlKey || metaKey);
          if ((key === "Enter" || saves) && !nativeEvent.isComposing) add([typed]);
        }}
      />
      <datalist id={listId}>{known.map((tag) => !tags.includes(tag) && <option key={tag} value={tag} />)}</datalist>
      {tags.length > 0 && (
        <ul className="tag-chips cluster" aria-label={t`Its tags`}>
          {tags.map((tag) => (
            <li key={tag}>
              {" "}
              <bdi>{tag}</bdi>
              <Button
                variant="quiet"
                small
                icon="close"
                aria-label={t`Remove the tag ${tag}`}
                onClick={() => remove(tag)}
              />
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
