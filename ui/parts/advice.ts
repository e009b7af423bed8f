// The server writes its next steps for a model, which has arguments to pass. A person has buttons.
import type { FailureCode } from "../../src/contract/generated/types.js";

const ADVICE: Partial<Record<FailureCode, string>> = {
  not_configured: "It has to be set up in Delve’s settings first.",
  unauthorized: "It needs a login or a valid key.",
  blocked: "The site turns programs away, but may work in a browser.",
  rate_limited: "Wait a little before you try again.",
  timeout: "It may only be slow just now.",
  unreachable: "Check your connection.",
  private_address: "Delve reads only the public internet, unless its settings allow more.",
  needs_javascript: "It may work in a browser.",
};

export const adviceFor = (code: FailureCode | undefined): string | undefined => code && ADVICE[code];
