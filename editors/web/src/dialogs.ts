// Questions for the user, in the page's one modal dialog.

import { button, byId, element, moveWithArrows, withCode } from "./dom.ts";

const dialog = byId("dialog", HTMLDialogElement);
moveWithArrows(dialog, ".choice");
dialog.addEventListener("click", ({ target }) => {
  // Its padding belongs to the form, so this is the backdrop.
  if (target === dialog) {
    dialog.close();
  }
});

/** Gives the value of the button that was pressed, or "" if it was dismissed. */
function show(title: string, ...content: Node[]): Promise<string> {
  const heading = element("h2", { id: "dialog-title" }, ...withCode(title));
  dialog.replaceChildren(element("form", { method: "dialog" }, heading, ...content));
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      resolve(dialog.returnValue);
    };
  });
}

function buttons(accept: string, dismiss = "Cancel"): HTMLElement {
  const cancel = button(dismiss, () => {
    dialog.close();
  });
  return element("div", { className: "buttons" }, cancel, element("button", { value: "yes", className: "primary" }, accept));
}

export async function confirm(question: string, accept: string): Promise<boolean> {
  return (await show(question, buttons(accept))) !== "";
}

/** `findFault` says what is wrong with an answer, or gives "". */
export async function askForText(title: string, value: string, findFault: (text: string) => string): Promise<string | undefined> {
  const input = element("input", { value, ariaLabel: title, spellcheck: false, autocapitalize: "none" });
  const validate = () => {
    input.setCustomValidity(findFault(input.value));
  };
  input.oninput = validate;
  validate();
  const answer = show(title, input, buttons("OK"));
  input.setSelectionRange(0, value.indexOf("."));
  return (await answer) === "" ? undefined : input.value;
}

/** Tells whether the user wants it copied. */
export async function showLink(link: string): Promise<boolean> {
  const input = element("input", { value: link, readOnly: true, ariaLabel: "Link" });
  const note = element("p", {}, "The link holds the files, the dialect and the input. Nothing is sent to a server.");
  const answer = show("Share this program", note, input, buttons("Copy", "Close"));
  input.select();
  return (await answer) !== "";
}

export async function choose<T extends { title: string; keys?: string }>(title: string, choices: T[]): Promise<T | undefined> {
  const entry = ({ title, keys }: T, index: number) => {
    const label = element("span", {}, ...withCode(title));
    return element("button", { className: "choice", value: String(index) }, label, keys ? element("kbd", {}, keys) : "");
  };
  const answer = await show(title, ...choices.map(entry));
  return answer === "" ? undefined : choices[Number(answer)];
}
