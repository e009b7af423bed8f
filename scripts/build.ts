import { build } from "tsup";

// In order: the bundle empties dist/, and the licences are those of everything before them.
await build({});
await import("./build-picker.js");
await import("./build-cmaps.js");
await import("./build-wasm.js");
await import("./build-types.js");
await import("./build-licences.js");
