import { text } from "node:stream/consumers";
import { expect, test } from "vitest";
import { testSite } from "../../fixtures/network.js";

/** Redirects to `to` with `status`, sets each `cookie`, and otherwise echoes the method and the body. */
const redirectingSite = () =>
  testSite(async (request, response) => {
    const query = new URL(request.url ?? "", "http://any.example").searchParams;
    const location = query.get("to");
    response.setHeader("set-cookie", query.getAll("cookie"));
    if (location === null) response.end(`${request.method} ${await text(request)}`);
    else response.writeHead(Number(query.get("status") ?? 302), { location }).end();
  });

const via = (origin: string, to: string, more = "") => `${origin}/?to=${encodeURIComponent(to)}${more}`;
const SITE = "https://site.example";
const OTHER = "https://other.example";

test("ten redirects are followed, and the eleventh is an error", async () => {
  const { send, failure } = await testSite((request, response) => {
    const left = Number(request.url?.slice(1));
    response.writeHead(left > 0 ? 301 : 200, { location: String(left - 1) }).end();
  });
  expect((await send(`${SITE}/10`)).url).toBe(`${SITE}/0`);
  expect(await failure(`${SITE}/11`)).toMatchObject({
    code: "http_error",
    message: "site.example redirected more than 10 times.",
  });
});

test("a redirect is followed without waiting for its body", async () => {
  const { send } = await testSite((request, response) => {
    if (request.url === "/") response.writeHead(302, { location: "/page" }).write("never ends");
    else response.end("ok");
  });
  expect((await send(SITE)).text).toBe("ok");
});

test.each([
  [301, "GET ", undefined],
  [302, "GET ", undefined],
  [303, "GET ", undefined],
  [307, "POST q=1", "text/plain"],
  [308, "POST q=1", "text/plain"],
])("after %i a POST goes on as %j", async (status, echo, type) => {
  const { send, requests } = await redirectingSite();
  const post = { method: "POST", body: "q=1", headers: { "Content-Type": "text/plain" } } as const;
  expect((await send(via(SITE, "/next", `&status=${status}`), post)).text).toBe(echo);
  expect(requests[1]?.headers["content-type"]).toBe(type);
});

test.each([OTHER, "http://site.example", "https://site.example:8443", "https://sub.site.example"])(
  "credentials do not follow a redirect to %s, nor the one back",
  async (origin) => {
    const { send, requests } = await redirectingSite();
    const chain = via("https://me:p%40ss@site.example", via("", via(origin, SITE)));
    await send(chain, { credentials: { "X-Key": "hush" } });
    const sent = requests.map(({ headers }) => [headers["x-key"], headers.authorization].join());
    const both = `hush,Basic ${btoa("me:p@ss")}`;
    expect(sent).toEqual([both, both, ",", ","]);
  },
);

test("the final address holds no login", async () => {
  const { send } = await redirectingSite();
  expect((await send("https://me:hush@site.example/a")).url).toBe(`${SITE}/a`);
  expect((await send(via(SITE, "https://me:hush@other.example/b"))).url).toBe(`${OTHER}/b`);
});

test("with same-origin, a redirect to another site is the response", async () => {
  const { send, requests } = await redirectingSite();
  const response = await send(via(SITE, via("", OTHER)), { redirects: "same-origin" });
  expect(response).toMatchObject({ status: 302, headers: { location: OTHER } });
  expect(requests).toHaveLength(2);
});

test.each(["file:///etc/hosts", "javascript:alert(1)", "http://[", "blob:https://site.example/a"])(
  "a redirect to %s is an error",
  async (location) => {
    expect((await (await redirectingSite()).failure(via(SITE, location))).code).toBe("http_error");
  },
);

test("a redirect that names no address is the response", async () => {
  expect((await (await redirectingSite()).send(via(SITE, ""))).status).toBe(302);
});

test("raw UTF-8 in Location keeps its bytes", async () => {
  const { send } = await redirectingSite();
  const location = Buffer.from("https://bücher.example/à la carte").toString("latin1");
  expect((await send(via(SITE, location))).url).toBe("https://xn--bcher-kva.example/%C3%A0%20la%20carte");
});

test("a redirect can be stopped before it is followed", async () => {
  const { send, requests } = await redirectingSite();
  const admit = async (url: URL) => url.origin === OTHER && Promise.reject(new Error(url.href));
  await expect(send(via(SITE, OTHER), { admit })).rejects.toThrow(`${OTHER}/`);
  expect(requests).toHaveLength(1);
});

test("a redirect to an address that the request stops at is the response", async () => {
  const { send, requests } = await redirectingSite();
  const { leadsTo } = await send(via(SITE, via(SITE, OTHER)), { stopsAt: (url) => url.origin === OTHER });
  expect([leadsTo?.href, requests.length]).toEqual([`${OTHER}/`, 2]);
});

test("cookies last for one chain, and go only to the site that set them", async () => {
  const { send, requests } = await redirectingSite();
  const cookies = "&cookie=a=1&cookie=stolen=1;Domain=other.example&cookie=;;;&cookie=b=2";
  await send(via(SITE, via(OTHER, SITE), cookies));
  const last = await send(`${SITE}/?cookie=c=3`);
  expect(requests.map(({ headers }) => headers.cookie)).toEqual([
    undefined,
    undefined,
    "a=1; b=2",
    undefined,
  ]);
  expect(last.headers).not.toHaveProperty("set-cookie");
});
