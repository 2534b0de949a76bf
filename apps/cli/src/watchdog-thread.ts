// An inspector's request is the only way for one thread to interrupt another. It opens no port.
import { Session } from "node:inspector";
import { workerData } from "node:worker_threads";

const time: number = workerData;

setTimeout(() => {
  const session = new Session();
  session.connectToMainThread();
  session.post("Runtime.evaluate", { expression: "firstreadTimeIsUp()" });
  session.disconnect();
}, time - Date.now());
