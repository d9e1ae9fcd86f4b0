import { t } from "@lingui/core/macro";
import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { poolsQuery } from "../../bank/pools/pools.ts";
import { pageQuery } from "../../bank/pools/questions/pages.ts";
import { kindOf } from "../../bank/questions/registry.ts";
import { number } from "../../platform/language/format.ts";
import { Excerpt } from "../../platform/text/Excerpt.tsx";
import { Choices } from "../../platform/ui/Choices.tsx";
import { SelectField, TextField } from "../../platform/ui/Field.tsx";
import { Loaded } from "../../platform/ui/Loaded.tsx";
import { Notice } from "../../platform/ui/Notice.tsx";
import { useDebounced } from "../../platform/ui/useDebounced.ts";
import { POLL_TYPES } from "./polls.ts";

const SHOWN = 5;
const TYPING_PAUSE_MS = 200;

interface QuestionChoiceProps {
  value: number | undefined;
  onChange(id: number | undefined): void;
}

/** Finds one published question of a type that a poll can ask. */
export function QuestionChoice(props: QuestionChoiceProps) {
  return (
    <Loaded query={useQuery(poolsQuery)}>
      {(all) => {
        const pools = all.filter(({ questionCount }) => questionCount > 0);
        const first = pools[0];
        if (!first) return <Notice>{t`A poll asks a question of one of your quizzes, and you have none yet.`}</Notice>;
        return <Search firstId={first.id} pools={pools.map(({ id, name }) => [String(id), name])} {...props} />;
      }}
    </Loaded>
  );
}

function Search({
  firstId,
  pools,
  value,
  onChange,
}: QuestionChoiceProps & { firstId: number; pools: [string, string][] }) {
  const [asked, setAsked] = useState({ poolId: String(firstId), type: "mcq", search: "" });
  const search = useDebounced(asked.search.trim(), TYPING_PAUSE_MS) || undefined;
  const type = POLL_TYPES.find((type) => type === asked.type);
  const filter = { search, type, state: "published", categoryId: undefined, tag: undefined } as const;
  const matches = useQuery(pageQuery(Number(asked.poolId), filter, 0));

  const bound = (name: keyof typeof asked) => ({
    value: asked[name],
    onChange({ target }: { target: { value: string } }) {
      setAsked({ ...asked, [name]: target.value });
      onChange(undefined);
    },
  });
  return (
    <>
      <div className="columns">
        <SelectField label={t`Quiz`} options={pools} {...bound("poolId")} />
        <SelectField label={t`Type`} options={POLL_TYPES.map((type) => [type, kindOf(type).name])} {...bound("type")} />
      </div>
      <TextField label={t`Search`} type="search" {...bound("search")} />
      <Loaded query={matches}>
        {({ items, total }) =>
          total === 0 ? (
            <Notice>{t`No published question of this type matches.`}</Notice>
          ) : (
            <Choices
              legend={t`Question`}
              choices={items.slice(0, SHOWN).map((item) => ({ value: String(item.id), label: <Excerpt of={item} /> }))}
              value={String(value)}
              onChange={(id) => onChange(Number(id))}
              hint={
                total > SHOWN &&
                t`The first ${{ shown: SHOWN }} of ${{ total: number(total) }}. Search to find another.`
              }
            />
          )
        }
      </Loaded>
    </>
  );
}
