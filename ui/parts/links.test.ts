import { expect, test } from "vitest";
import { splitFragment } from "./links.js";

test.each([
  ["https://a.example/guide#usage", "https://a.example/guide", "usage"],
  ["https://A.example#a#b", "https://a.example/", "a#b"],
  ["https://a.example/guide", "https://a.example/guide", ""],
  ["https://docs.google.com/d/a/edit#gid=7", "https://docs.google.com/d/a/edit#gid=7", ""],
  ["https://a.example/#/guide", "https://a.example/#/guide", ""],
])("%s is the page %s, at %j", (address, url, fragment) => {
  expect(splitFragment(address)).toEqual({ url, fragment });
});
