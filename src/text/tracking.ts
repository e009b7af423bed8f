/** Parameters that only say where a visitor came from. `ref` and `source` are absent: many sites choose content by them. */
const TRACKING =
  /^(?:utm_.*|(?:fb|g|d|ms|tw|tt|y)clid|msclkid|[gw]braid|gad_source|gclsrc|srsltid|igshid|mc_[ce]id|mkt_tok|_ga|_gl|_hsenc|_hsmi|ref_src|ref_url)$/i;

/** For one `name=value` of a query string. */
export const isTracking = (parameter: string): boolean => TRACKING.test(parameter.split("=", 1)[0] ?? "");
