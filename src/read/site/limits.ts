/** What one question may cost a site. */
export const MAX_REQUESTS = 30;
/** As many as a host has connections. */
export const AT_ONCE = 4;
export const QUESTION_LIMIT_MS = 20_000;
/** With four requests each, five sites load a server as the twenty picks of another scope do. */
export const MAX_SITES = 5;
