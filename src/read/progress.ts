import type { Call } from "../contract/call.js";

export interface PickProgress {
  step(message: string): void;
  /** Takes all the steps that the pick has left. */
  end(message: string): void;
}

/** Makes each pick's share of a call's progress, which only ever rises. */
export function createProgress({ onProgress }: Call, picks: number, stepsEach: number): () => PickProgress {
  let done = 0;
  return () => {
    let left = stepsEach;
    const take = (steps: number, message: string): void => {
      left -= steps;
      done += steps;
      onProgress?.({ done, total: picks * stepsEach, message });
    };
    return {
      step(message): void {
        if (left > 1) take(1, message);
      },
      end: (message) => take(left, message),
    };
  };
}
