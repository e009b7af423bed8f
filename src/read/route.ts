/** The part after `#` where it chooses an app's page, as `#/guide` does. Empty where it only names a place in the text. */
export const routeOf = ({ hash }: URL): string => (/^#(?:!\/?|\/)./.test(hash) ? hash : "");
