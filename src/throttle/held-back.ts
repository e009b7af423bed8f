import { Failure } from "../contract/failure.js";

/** Delve's own refusal to send a request. The backend said nothing, so it earns no rest. */
export class HeldBack extends Failure {}
