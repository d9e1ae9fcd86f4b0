export type Child = Node | string | false | null | undefined;

/** None of them takes HTML or an address. */
type Properties = Partial<
  Record<"className" | "type" | "name" | "dir" | "role" | "ariaHidden" | "ariaLive", string> &
    Record<"tabIndex" | "maxLength" | "max" | "rows" | "start", number> & {
      value: string | number;
      disabled: boolean;
      onclick(): void;
    }
>;

export const present = (children: Child[]) => children.filter((child): child is Node | string => Boolean(child));

/** Strings become text nodes, so nothing that an author typed is ever read as HTML. */
export function h<Tag extends keyof HTMLElementTagNameMap>(tag: Tag, properties: Properties, ...children: Child[]) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...present(children));
  return element;
}

export const box = (className: string, ...children: Child[]) => h("div", { className }, ...children);

export const muted = (...children: Child[]) => h("p", { className: "muted" }, ...children);

export const heading = (text: string, className = "") => h("h1", { tabIndex: -1, className }, text);

export const button = (label: string, onclick: () => void, className = "") =>
  h("button", { type: "button", onclick, className }, label);

/** Decoration: the words beside it give the number. */
export const bar = (percent: number) => h("progress", { max: 100, value: percent, ariaHidden: "true" });
