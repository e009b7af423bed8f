/** The address without its `user:password@`, which is sent as a header and never shown. */
export const withoutLogin = (url: URL): URL => Object.assign(new URL(url), { username: "", password: "" });
