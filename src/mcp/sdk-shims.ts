// The bundle puts this in place of the SDK's shims for Node, which load Ajv (300 KB) at every start.
// The SDK uses that validator only for elicitation and for its high-level server, and Delve uses neither.

export const process: NodeJS.Process = globalThis.process;

export class DefaultJsonSchemaValidator {
  getValidator(): never {
    throw new Error("No JSON Schema validator is bundled. Remove the alias in tsup.config.ts to use one.");
  }
}
