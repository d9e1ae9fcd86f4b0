/** The script of the pages that the server writes under `/lti`. Each names its step in `data-step`. */

import { PICKED, type Picked } from "./window.ts";

function sendToPlatform({ returnUrl, jwt }: Picked) {
  const form = Object.assign(document.createElement("form"), { method: "post", action: returnUrl });
  form.append(Object.assign(document.createElement("input"), { type: "hidden", name: "JWT", value: jwt }));
  document.body.appendChild(form).submit();
}

/** These pages load no catalogue, so the server puts each text into the page. */
function say(text = ""): HTMLElement {
  const status = Object.assign(document.createElement("p"), { textContent: text, tabIndex: -1 });
  document.querySelector(".card")?.appendChild(status).focus();
  return status;
}

function openInOwnWindow(form: HTMLFormElement) {
  let blocked: HTMLElement | undefined;
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    blocked?.remove();
    // Unlike `_blank`, a named window knows its opener.
    form.target = `quizhall-${Date.now()}`;
    if (!window.open("", form.target)) {
      blocked = say(form.dataset.blocked);
      return;
    }
    form.submit();
    // The LMS takes each login only once. A form that has left its page is not sent, so it is only hidden.
    for (const part of form.parentElement?.children ?? []) part.toggleAttribute("hidden", true);
    say(form.dataset.opened);
  });
  addEventListener(PICKED, (event) => {
    event.preventDefault();
    sendToPlatform((event as CustomEvent<Picked>).detail);
  });
}

function returnWithoutFrame() {
  const picked = sessionStorage.getItem(PICKED);
  sessionStorage.removeItem(PICKED);
  if (picked) sendToPlatform(JSON.parse(picked));
}

const element = document.querySelector<HTMLElement>("[data-step]");
const step = element?.dataset.step;
if (step === "open" && element instanceof HTMLFormElement) openInOwnWindow(element);
if (step === "resend" && element instanceof HTMLFormElement) {
  // A second press would find its nonce used.
  element.querySelector("button")?.toggleAttribute("disabled", true);
  element.submit();
}
if (step === "return") returnWithoutFrame();
if (step === "close") (window.opener ?? window.parent).postMessage({ subject: element?.dataset.subject }, "*");
