import { Failure } from "../contract/failure.js";

/** Delve's own refusal to send a request. The backend said nothing, so it earns no rest. */
export class HeldBack extends Failure {}

/** Held back only to keep within a quota: nothing is wrong with the backend. */
export class NoTurn extends HeldBack {}
