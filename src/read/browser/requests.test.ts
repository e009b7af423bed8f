import { expect, test } from "vitest";
import { failureOf, serve, testNetwork } from "../../../fixtures/network.js";
import { parseConfig } from "../../config/parse.js";
import { startDeadline } from "../../net/deadline.js";
import { pickPolicy } from "../fetch/policy.js";
import { createLoader } from "../loader.js";
import { createSender } from "./requests.js";

const SITE = "http://app.example";

async function sender(answer?, { page = SITE, settings = (_origin) => ({}), robots = false } = {}) {
  const server = await serve(answer);
  const { network } = testNetwork(settings(server.origin), { fixturePort: () => server.port });
  const config = { ...parseConfig(settings(server.origin)), respectRobots: robots };
  const { services } = createLoader({ config, network });
  const { signal } = startDeadline("The test", Infinity);
  const send = createSender(new URL(page), { services, policy: pickPolicy(config), signal });
  return {
    ...server,
    send: (url = SITE, rest = {}, isPage = false) =>
      send({ url, method: "GET", headers: {}, ...rest }, isPage),
  };
}

const posting = (body, method = "POST") => ({
  method,
  hasPostData: true,
  postDataEntries: [{ bytes: Buffer.from(body).toString("base64") }],
});

test("a redirect and its cookies are left to the browser", async () => {
  const { send, requests } = await sender((_request, response) =>
    response.writeHead(302, { location: "/next", "set-cookie": ["a=1", "b=2"] }).end(),
  );
  expect(await send()).toMatchObject({
    status: 302,
    headers: { location: "/next" },
    cookies: ["a=1", "b=2"],
  });
  expect(requests).toHaveLength(1);
});

test("a page may make 300 requests", async () => {
  const { send, requests } = await sender();
  await Promise.all(Array.from({ length: 300 }, () => send()));
  expect((await failureOf(send())).message).toBe("The page made more than 300 requests.");
  expect(requests).toHaveLength(300);
});

test("a page may take in 40 MB, after which nothing more is asked for", async () => {
  const { send, requests } = await sender((_request, response) =>
    response.end(Buffer.alloc(14 * 1024 * 1024)),
  );
  await Promise.all([send(), send()]);
  for (const _attempt of [1, 2])
    expect((await failureOf(send())).message).toBe("The page asked for more than 40 MB.");
  expect(requests).toHaveLength(3);
});

test.each([
  ["a DELETE", posting("", "DELETE")],
  ["a binary POST", posting([0xff, 0xfe])],
  ["a long POST", posting("a".repeat(2 ** 20 + 1))],
])("%s is not sent", async (_name, request) => {
  const { send, requests } = await sender();
  expect((await failureOf(send(SITE, request))).code).toBe("unsupported_type");
  expect(requests).toEqual([]);
});

test("a listed private host answers a private page, but not a public one", async () => {
  const settings = () => ({ SEARCH_ALLOW_PRIVATE: "127.0.0.1,wiki.example" });
  const fromPublic = await sender(undefined, { settings });
  for (const url of [fromPublic.origin, "http://wiki.example"])
    expect((await failureOf(fromPublic.send(url))).code).toBe("private_address");
  expect(fromPublic.requests).toEqual([]);
  const fromPrivate = await sender(undefined, { settings, page: "http://wiki.example" });
  expect((await fromPrivate.send(fromPrivate.origin)).status).toBe(200);
  // As when it has redirected there.
  await fromPrivate.send(SITE, {}, true);
  expect((await failureOf(fromPrivate.send(fromPrivate.origin))).code).toBe("private_address");
});

test("the relay gets no cookie and no password", async () => {
  const settings = (origin) => ({ SEARCH_SANDBOX_URL: `${origin}/?url=` });
  const { send, requests } = await sender(undefined, { settings });
  await send(SITE, { headers: { Cookie: "a=1" } });
  expect((await failureOf(send(SITE, { headers: { Authorization: "Bearer a" } }))).code).toBe(
    "not_configured",
  );
  expect(requests.map(({ headers }) => headers.cookie)).toEqual([undefined]);
});

test("robots.txt, when it is respected, holds for what a page asks for", async () => {
  const { send } = await sender((_request, response) => response.end("User-agent: *\nDisallow: /api"), {
    robots: true,
  });
  expect((await send(`${SITE}/app.js`)).status).toBe(200);
  expect((await failureOf(send(`${SITE}/api`))).code).toBe("blocked");
});
