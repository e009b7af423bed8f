import fc from "fast-check";
import { expect, test } from "vitest";
import { clientNetwork, isLoopback } from "./address.js";

test.each(["localhost", "127.0.0.1", "127.8.0.1", "::1", "[::1]", "::ffff:127.0.0.1"])(
  "%s is loopback",
  (host) => {
    expect(isLoopback(host)).toBe(true);
  },
);

test.each(["0.0.0.0", "0", "::", "", "10.0.0.1", "127.example", "localhost.example"])(
  "%j is not loopback",
  (host) => {
    expect(isLoopback(host)).toBe(false);
  },
);

test.each([
  ["192.0.2.7", "192.0.2.7"],
  ["198.51.100.1, 192.0.2.7", "192.0.2.7"],
  ["192.0.2.7:51234", "192.0.2.7"],
  ["::ffff:192.0.2.7", "192.0.2.7"],
  ["unknown", "10.0.0.1"],
  ["192.0.2.7,", "10.0.0.1"],
])("the forwarded address %j counts as %s", (header, network) => {
  expect(clientNetwork("10.0.0.1", header)).toBe(network);
});

test("one IPv6 /64 is one client", () => {
  expect(clientNetwork("2001:db8:0:1::1")).toBe(clientNetwork("::1", "[2001:DB8:0:1:ffff::2]:443"));
  expect(clientNetwork("2001:db8:0:1::1")).not.toBe(clientNetwork("2001:db8:0:2::1"));
});

test("nothing that a client puts before the gateway's entry changes who it is", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.ipV4(), fc.ipV6()), fc.ipV4(), (claimed, real) => {
      expect(clientNetwork("10.0.0.1", `${claimed}, ${real}`)).toBe(real);
    }),
    { seed: 8 },
  );
});
