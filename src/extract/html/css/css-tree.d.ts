// The package's main entry brings the grammar of every property. Its published types cover only that entry.
declare module "css-tree/tokenizer" {
  export { tokenize, tokenTypes } from "css-tree";
}

declare module "css-tree/utils" {
  export { ident } from "css-tree";
}
