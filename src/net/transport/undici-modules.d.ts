// undici ships types only for its main entry.
declare module "undici/lib/dispatcher/client.js" {
  export { Client as default } from "undici";
}

declare module "undici/lib/core/symbols.js" {
  const symbols: { kError: symbol; kHTTP2Session: symbol };
  export default symbols;
}
