import { mkdir, writeFile } from "node:fs/promises";
import { bundlePicker } from "./bundle-picker.js";

/** Hosts fetch the picker for every search that they show. */
const MAX_PICKER_BYTES = 400_000;

const { html, inputs } = await bundlePicker();
const bytes = Buffer.byteLength(html);
if (bytes > MAX_PICKER_BYTES) {
  throw new Error(`The picker is ${bytes} bytes, and its limit is ${MAX_PICKER_BYTES}.`);
}

await Promise.all(["dist", ".cache"].map((folder) => mkdir(folder, { recursive: true })));
await writeFile("dist/picker.html", html);
await writeFile(".cache/picker-inputs.json", JSON.stringify(inputs));
