// Light or dark: as the system has it, until the visitor chooses.

import { byId } from "./dom.ts";

const key = "carbon-playground-theme";

function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {
    // The choice then lasts until a reload.
  }
}

export function connectThemeButton(): void {
  const { style } = document.documentElement;
  withStorage((storage) => (style.colorScheme = storage.getItem(key) ?? ""));
  byId("theme", HTMLElement).onclick = () => {
    const [system, other] = matchMedia("(prefers-color-scheme: dark)").matches ? ["dark", "light"] : ["light", "dark"];
    style.colorScheme = (style.colorScheme || system) === system ? other : "";
    withStorage((storage) => {
      storage.setItem(key, style.colorScheme);
    });
  };
}
