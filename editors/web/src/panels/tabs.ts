// The tabs beside the editor, each of which shows one panel.

import { byId, moveWithArrows } from "../dom.ts";

export type Panel = "problems" | "output" | "typed-ir" | "assembly";

const list = byId("panel-tabs", HTMLElement);
const tabs = [...list.querySelectorAll<HTMLElement>("[role=tab]")];
const panelOf = (tab: HTMLElement) => byId(tab.getAttribute("aria-controls") ?? "", HTMLElement);

export function showPanel(panel: Panel): void {
  byId(`${panel}-tab`, HTMLElement).click();
}

export function connectPanelTabs(onChange: () => void): void {
  const select = (chosen: HTMLElement) => {
    for (const tab of tabs) {
      Object.assign(tab, { ariaSelected: String(tab === chosen), tabIndex: tab === chosen ? 0 : -1 });
      panelOf(tab).hidden = tab !== chosen;
    }
    onChange();
  };
  moveWithArrows(list, "[role=tab]", select);
  for (const tab of tabs) {
    tab.onclick = () => {
      select(tab);
    };
  }
}
