import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

/** Longer than a worker waits before it stops, so that what it leaves is collected too. */
const REST_MS = 35_000;

/** The most thorough collection, which also shrinks the heap. Before Node 22 the options are ignored. */
function collect(): void {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc")({ type: "major", execution: "sync", flavor: "last-resort" });
}

/** V8 collects when it allocates, so a server at rest would keep its garbage all day. Gives what to call after work. */
export function collectAtRest(): () => void {
  let timer: NodeJS.Timeout | undefined;
  return () => {
    clearTimeout(timer);
    timer = setTimeout(collect, REST_MS).unref();
  };
}
