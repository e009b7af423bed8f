import { Failure } from "../../contract/failure.js";
import { isWallReply } from "../../text/walls.js";
import type { Reply } from "./ask.js";

/** From oEmbed, these statuses are about one private post or video, and are no reason to rest. */
export const oEmbedRefusal =
  (label: string) =>
  (reply: Reply): Failure | undefined =>
    (reply.status === 401 || reply.status === 403) && !isWallReply(reply, reply.text)
      ? new Failure("unauthorized", `${label} does not show this to the public.`)
      : undefined;
