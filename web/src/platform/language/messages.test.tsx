import { plural, t } from "@lingui/core/macro";
import { Trans } from "@lingui/react/macro";
import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";

test.each(["<0>b</0> and <b>c</b>", String.raw`\x41 \u00e9`, "{name} # '{'"])("%s stays as it was typed", (name) => {
  expect(t`Delete ${name}?`).toBe(`Delete ${name}?`);
  expect(plural(1200, { one: `# of ${name}`, other: `# of ${name}` })).toBe(`1,200 of ${name}`);
  const shown = renderToStaticMarkup(
    <Trans>
      <i>Delete</i> {name}?
    </Trans>,
  );
  expect(shown).toBe(
    renderToStaticMarkup(
      <>
        <i>Delete</i>
        {` ${name}?`}
      </>,
    ),
  );
});

test("a name from right to left keeps to itself", () => {
  const name = "שרה";
  expect(t`${name}: 3 of 4`).toBe("\u2068שרה\u2069: 3 of 4");
});
