// The web worker. Its first message is the compiled module, and the others are JSON-RPC, as objects.

import type { Message } from "./protocol.ts";
import { Supervisor } from "./supervisor.ts";

function serve(module: WebAssembly.Module): void {
  const supervisor = new Supervisor(module, (message) => {
    postMessage(message);
  });
  // A step is a task of its own, so that waiting messages go first. A timer would be delayed by 4 ms.
  const steps = new MessageChannel();
  let isStepDue = false;
  const planStep = () => {
    if (!isStepDue) {
      isStepDue = true;
      steps.port2.postMessage(undefined);
    }
  };
  steps.port1.onmessage = () => {
    isStepDue = false;
    if (supervisor.step()) {
      planStep();
    }
  };
  onmessage = ({ data }: MessageEvent<Message>) => {
    supervisor.receive(data);
    planStep();
  };
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module>) => {
  serve(data);
};
