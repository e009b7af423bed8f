import { Failure } from "../../contract/failure.js";
import type { DoctorReport } from "../../contract/generated/types.js";
import { findProgram } from "./find-program.js";
import { launch } from "./launch.js";
import { sweepProfiles } from "./profile.js";

/** Starts the browser as a page would, and stops it again. Nothing is sent. */
export async function checkBrowser(
  setting: string | undefined,
  signal: AbortSignal,
): Promise<NonNullable<DoctorReport["browser"]>> {
  if (setting === undefined) {
    return { state: "off", detail: "Set SEARCH_BROWSER=auto to read pages that need scripts." };
  }
  await sweepProfiles();
  try {
    const program = findProgram(setting);
    const { product, stop } = await launch(program, signal);
    await stop();
    return { state: "ok", detail: `${product} at ${program}` };
  } catch (error) {
    signal.throwIfAborted();
    if (!(error instanceof Failure)) throw error;
    return { state: "failed", detail: error.message, fix: error.nextStep };
  }
}
