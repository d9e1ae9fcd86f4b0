import { t } from "@lingui/core/macro";
import { useIsFetching } from "@tanstack/react-query";
import { type RefObject, useEffect, useState } from "react";
import { queryClient } from "../../../platform/api/queries.ts";

/** Maths, its fonts and the colouring of code. */
const LIBRARIES = { queryKey: ["library"] };

/** What is left of a page of A4 beside its margins and a choice's letter. Letter is wider. */
const WIDEST_FORMULA_PX = 560;

/** A formula wraps between its terms. One with a term that is wider than the page is made smaller instead. */
function fitFormulas(pile: HTMLElement) {
  const widthOf = (formula: Element) =>
    Math.max(
      0,
      ...[...(formula.querySelector(".katex-html")?.children ?? [])].map((term) => term.getBoundingClientRect().width),
    );
  const formulas = [...pile.querySelectorAll<HTMLElement>(".maths")].map((formula) => ({
    formula,
    width: widthOf(formula),
  }));
  for (const { formula, width } of formulas.filter(({ width }) => width > WIDEST_FORMULA_PX)) {
    formula.style.fontSize = `${Math.floor((100 * WIDEST_FORMULA_PX) / width)}%`;
  }
}

function loadPicture(picture: HTMLImageElement): Promise<void> {
  if (picture.complete && picture.naturalWidth > 0) return Promise.resolve();
  if (picture.complete) picture.setAttribute("src", picture.src);
  return new Promise((resolve, reject) => {
    picture.addEventListener("load", () => resolve(), { once: true });
    picture.addEventListener("error", reject, { once: true });
  });
}

/** Whether all that the drawn pages show has arrived. Paper cannot fetch it later. */
export function usePrintable(pile: RefObject<HTMLElement | null>, isDrawn: boolean) {
  const isFetching = useIsFetching(LIBRARIES) > 0;
  const [state, setState] = useState<"loading" | "ready" | "failed">("loading");

  useEffect(() => {
    const element = pile.current;
    if (!element || !isDrawn || isFetching || state !== "loading") return;
    let isWanted = true;
    async function prepare(element: HTMLElement) {
      await Promise.all([...element.querySelectorAll("img")].map(loadPicture));
      // Laying the pages out is what makes the browser ask for their fonts.
      element.getBoundingClientRect();
      await document.fonts.ready;
      // A library that has just arrived may have asked for the next.
      if (!isWanted || queryClient.isFetching(LIBRARIES) > 0) return;
      fitFormulas(element);
      setState("ready");
    }
    prepare(element).catch(() => isWanted && setState("failed"));
    return () => {
      isWanted = false;
    };
  }, [pile, isDrawn, isFetching, state]);

  return {
    isReady: state === "ready" && !isFetching,
    problem: state === "failed" ? t`A picture did not load, so the pages cannot be printed yet.` : undefined,
    retry: () => setState("loading"),
  };
}
