// Takes the playground's picture in docs/images. Run it through `scripts/test-editors screenshots`.

import * as path from "node:path";
import { startBrowser } from "./browser.ts";

const { visit, stop } = await startBrowser();
await visit(
  async (visitor) => {
    await visitor.load();
    await visitor.see(".cm-line .hint", "= 610");
    await visitor.moveTo(19, 8);
    await visitor.press("Control+i");
    await visitor.see(".cm-tooltip", "tenth");
    await visitor.page.screenshot({ path: path.join(import.meta.dirname, "../../../docs/images/playground.png") });
  },
  { viewport: { width: 1200, height: 700 } },
);
await stop();
