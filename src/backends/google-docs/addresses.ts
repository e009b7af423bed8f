/** Google's own links name a sheet in the fragment, which no request carries. This names it in the query. */
export function withSheetInQuery(url: URL): URL {
  const gid = url.host === "docs.google.com" && /[#&?]gid=(\d+)/.exec(url.hash)?.[1];
  if (!gid) return url;
  const named = Object.assign(new URL(url), { hash: "" });
  named.searchParams.set("gid", gid);
  return named;
}
