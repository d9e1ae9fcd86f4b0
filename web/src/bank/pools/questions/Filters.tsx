import { t } from "@lingui/core/macro";
import { useEffect, useState } from "react";
import { navigate } from "wouter/use-browser-location";
import { QUESTION_TYPES } from "../../questions/registry.ts";
import { type Pool, useTags } from "../pools.ts";
import { addressWith, type Filter, type FilterName, STATE_NAMES } from "./filter.ts";

const TYPING_PAUSE_MS = 120;

export function Filters({ pool, filter }: { pool: Pool; filter: Filter }) {
  const tags = (useTags(pool.id).data ?? []).map(({ tag }) => tag);
  if (filter.tag && !tags.includes(filter.tag)) tags.push(filter.tag);
  const types = Object.entries(QUESTION_TYPES).map(([type, { name }]): Option => [type, name]);
  return (
    <search className="question-filters">
      <SearchBox search={filter.search ?? ""} />
      <FilterSelect
        name="tag"
        label={t`Tag`}
        any={t`Any tag`}
        value={filter.tag}
        options={tags.map((tag) => [tag, tag])}
      />
      <FilterSelect name="type" label={t`Type`} any={t`Any type`} value={filter.type} options={types} />
      <FilterSelect
        name="state"
        label={t`State`}
        any={t`Any state`}
        value={filter.state}
        options={Object.entries(STATE_NAMES)}
      />
    </search>
  );
}

function SearchBox({ search }: { search: string }) {
  const [typed, setTyped] = useState(search);
  // The address also changes without typing, as by the Back button.
  const [lastSearch, setLastSearch] = useState(search);
  if (search !== lastSearch) {
    setLastSearch(search);
    if (search !== typed.trim()) setTyped(search);
  }

  useEffect(() => {
    if (typed.trim() === search) return;
    const timer = setTimeout(() => navigate(addressWith("search", typed.trim()), { replace: true }), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed, search]);

  return (
    <input
      className="control"
      type="search"
      dir="auto"
      aria-label={t`Search`}
      placeholder={t`Search questions and answers`}
      value={typed}
      onChange={(event) => setTyped(event.target.value)}
    />
  );
}

type Option = [value: string, text: string];

interface FilterSelectProps {
  name: FilterName;
  label: string;
  /** The option that filters nothing out. */
  any: string;
  value: string | undefined;
  options: Option[];
}

function FilterSelect({ name, label, any, value = "", options }: FilterSelectProps) {
  return (
    <select
      className="control"
      aria-label={label}
      value={value}
      onChange={(event) => navigate(addressWith(name, event.target.value))}
    >
      <option value="">{any}</option>
      {options.map(([value, text]) => (
        <option key={value} value={value} dir="auto">
          {text}
        </option>
      ))}
    </select>
  );
}
