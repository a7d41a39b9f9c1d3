// Small helpers for the page. Text always goes in as text, never as markup.

export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) {
    throw new Error(`the page has no ${type.name} #${id}`);
  }
  return found;
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function button(label: string, onclick: () => void, className = ""): HTMLButtonElement {
  return element("button", { type: "button", className, onclick }, label);
}

/** The server's messages have code between backticks. */
export function withCode(message: string): (Node | string)[] {
  return message.split(/`([^`\n]+)`/).map((part, index) => (index % 2 === 1 ? element("code", {}, part) : part));
}

/** The client rejects a request with the server's error object, which is no `Error`. */
export function messageOf(error: unknown): string {
  return typeof error === "object" && error !== null && "message" in error ? String(error.message) : String(error);
}

/** Runs the action once the calls have paused. */
export function debounced(milliseconds: number, action: () => void): () => void {
  let timer: number | undefined;
  return () => {
    clearTimeout(timer);
    timer = window.setTimeout(action, milliseconds);
  };
}

/** Lets the arrow keys move among the elements of a container that match a selector. */
export function moveWithArrows(container: HTMLElement, selector: string, arrive?: (item: HTMLElement) => void): void {
  container.addEventListener("keydown", (event) => {
    const items = [...container.querySelectorAll<HTMLElement>(selector)];
    const at = items.findIndex((item) => item === document.activeElement);
    const targets = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 };
    const target = (targets as Partial<Record<string, number>>)[event.key];
    const item = target === undefined ? undefined : items.at(target % items.length);
    if (item !== undefined) {
      event.preventDefault();
      item.focus();
      arrive?.(item);
    }
  });
}

const hideToast = debounced(6000, () => (byId("toast", HTMLElement).textContent = ""));

export function toast(message: string): void {
  byId("toast", HTMLElement).replaceChildren(...withCode(message));
  hideToast();
}
