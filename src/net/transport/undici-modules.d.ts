// undici ships types only for its main entry.
declare module "undici/lib/dispatcher/client.js" {
  export { Client as default } from "undici";
}
