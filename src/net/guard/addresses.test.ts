import { BlockList } from "node:net";
import fc from "fast-check";
import { expect, test } from "vitest";
import { endpointOf, isLocalHost, isPublicAddress } from "./addresses.js";

/** From IANA's special-purpose registry, and matched by Node, so that it shares nothing with the code under test. */
const NON_PUBLIC = `0.0.0.0/8 10.0.0.0/8 100.64.0.0/10 127.0.0.0/8 169.254.0.0/16 172.16.0.0/12 192.0.0.0/24
  192.0.2.0/24 192.31.196.0/24 192.52.193.0/24 192.88.99.0/24 192.168.0.0/16 192.175.48.0/24 198.18.0.0/15
  198.51.100.0/24 203.0.113.0/24 224.0.0.0/4 240.0.0.0/4 168.63.129.16/32`
  .split(/\s+/)
  .map((range) => ({ base: range.replace(/\/.*/, ""), bits: Number(range.replace(/.*\//, "")) }));
const oracle = new BlockList();
for (const { base, bits } of NON_PUBLIC) oracle.addSubnet(base, bits);

const RUNS = { seed: 6, numRuns: 2000 };
const toNumber = (dotted: string) => Buffer.from(dotted.split(".").map(Number)).readUInt32BE();
const octets = (value: number) => [24, 16, 8, 0].map((shift) => (value >>> shift) & 255);
const dotted = (value: number) => octets(value).join(".");
const groups = (value: number) => `${(value >>> 16).toString(16)}:${(value & 0xffff).toString(16)}`;
const isLocalUrl = (host: string) => isLocalHost(endpointOf(new URL(`http://${host}/`)).host);

/** Inside each range, on its edges, just outside it, and anywhere. */
const ipv4 = fc.oneof(
  fc.integer({ min: 0, max: 2 ** 32 - 1 }),
  fc
    .constantFrom(...NON_PUBLIC)
    .chain(({ base, bits }) =>
      fc.integer({ min: -1, max: 2 ** (32 - bits) }).map((offset) => (toNumber(base) + offset) >>> 0),
    ),
);

const SPELLINGS: Record<string, (value: number) => string> = {
  "dotted decimal": dotted,
  "a final dot": (value) => `${dotted(value)}.`,
  "one number": String,
  hexadecimal: (value) => `0X${value.toString(16)}`,
  "octal parts": (value) =>
    octets(value)
      .map((octet) => `0${octet.toString(8)}`)
      .join("."),
  "two parts": (value) => `${value >>> 24}.${value & 0xffffff}`,
  "percent-encoding": (value) => Buffer.from(dotted(value)).toString("hex").replace(/../g, "%$&"),
  "full-width digits": (value) =>
    dotted(value)
      .replace(/\d/g, (digit) => String.fromCharCode(0xff10 + Number(digit)))
      .replaceAll(".", "。"),
  "IPv4-mapped IPv6": (value) => `[::ffff:${dotted(value)}]`,
  NAT64: (value) => `[64:ff9b::${groups(value)}]`,
  "6to4": (value) => `[2002:${groups(value)}::1]`,
};

test.each(Object.entries(SPELLINGS))(
  "an IPv4 address is judged the same when written with %s",
  (_name, spell) => {
    fc.assert(
      fc.property(ipv4, (value) => isLocalUrl(spell(value)) === oracle.check(dotted(value))),
      RUNS,
    );
  },
);

test.each(["::", "::ffff:0:", "64:ff9b:1::", "2001:0:1:2:3:4:", "fe80::5efe:"])(
  "no address that embeds IPv4 after %s is public",
  (prefix) => {
    fc.assert(
      fc.property(ipv4, (value) => isLocalUrl(`[${prefix}${groups(value)}]`)),
      RUNS,
    );
  },
);

test("no IPv6 address outside global unicast is public", () => {
  const firstGroup = fc.oneof(
    fc.integer({ min: 0x65, max: 0x1fff }),
    fc.integer({ min: 0x4000, max: 0xffff }),
  );
  fc.assert(
    fc.property(
      firstGroup,
      ipv4,
      (first, rest) => !isPublicAddress(`${first.toString(16)}::${groups(rest)}`),
    ),
    RUNS,
  );
});

test.each([
  ..."[::] [::1] [fd00:ec2::254] [2001:db8::1] [3fff::1] 0 127.1".split(" "),
  ..."localhost LOCALHOST. localhost.. app.localhost localhost.localdomain ｌｏｃａｌｈｏｓｔ".split(" "),
  ..."intranet nas.local metadata.google.internal router.lan printer.home.arpa".split(" "),
])("%s is local", (host) => expect(isLocalUrl(host)).toBe(true));

test.each(
  "example.com example.com. local.example.com notlocal.io 10.example.com [2606:4700::1111]".split(" "),
)("%s is not local", (host) => expect(isLocalUrl(host)).toBe(false));

test.each(["", "example.com", "fe80::1%eth0", "1.2.3"])("a DNS answer of %j is not public", (answer) => {
  expect(isPublicAddress(answer)).toBe(false);
});
