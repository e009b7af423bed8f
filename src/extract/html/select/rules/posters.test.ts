import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { hasShared, sharedPath } from "../../../../../fixtures/shared.js";
import { extractPage } from "../../extract-page.js";

// Constructed, in the shapes of common forum programs.
const POSTS = [
  "My outboard stalls after a few minutes at idle, though it runs well at speed. The fuel is fresh and the plugs are new. Where should I look first?",
  "That sounds like a blocked idle jet. Take the bowl off the carburettor, blow through the small brass jet, and check that the tank's vent is open.",
  "It was the jet, which had a flake of paint in it. The engine has now idled for half an hour at the pontoon without a cough. Thank you very much.",
  "For anyone who finds this later: a filter in the fuel line costs very little, and stops the same thing from happening again in the next season.",
].map((text, at) => ({ text, name: `sailor_${"abac"[at]}`, date: `2024-05-1${at} 09:3${at}`, id: at + 1 }));

const SHAPES = {
  "a dated bar above a list of facts": ({ text, name, date, id }) =>
    `<div class="blockpost"><h2><span>#${id}</span> <a href="viewtopic.php?pid=${id}">${date}</a></h2><div class="box"><div class="postleft"><dl><dt><strong>${name}</strong></dt><dd>Member</dd><dd>Registered: 2019-01-01</dd><dd>Posts: 12</dd></dl></div><div class="postright"><div class="postmsg"><p>${text}</p></div></div></div></div>`,
  "a profile beside the text": ({ text, name, date }) =>
    `<article class="message"><div class="message-user"><h4><a class="username" href="/members/${name}/">${name}</a></h4><dl><dt>Joined</dt><dd>2019-01-01</dd></dl></div><div class="message-main"><header><a href="#p"><time datetime="${date}">${date}</time></a></header><div class="message-body">${text}</div></div></article>`,
  "one line above the text": ({ text, name, date }) =>
    `<div class="post"><p class="author">by <a href="memberlist.php?u=${name}">${name}</a> » ${date}</p><div class="content">${text}</div></div>`,
  "a signature below the text": ({ text, name, date }) =>
    `<div class="answer"><div class="post-text"><p>${text}</p></div><div class="post-signature"><div>answered <span>${date}</span></div><div class="user-details"><a href="/users/${name}">${name}</a></div></div></div>`,
  "the cells of a table": ({ text, name, date }) =>
    `<table class="post"><tr><td class="thead" colspan="2">${date}</td></tr><tr><td><div><a class="bigusername" href="member.php?u=${name}">${name}</a></div><div>Posts: 12</div></td><td><div class="post_message"><p>${text}</p></div></td></tr></table>`,
  "a line that also tells of an edit": ({ text, name, date }) =>
    `<div class="post"><div class="post_author"><a href="member.php?action=profile">${name}</a></div><div class="post_content"><div class="post_head">${date} (This post was last modified: 06-01-2024, 10:00 AM by warden.)</div><div class="post_body">${text}</div></div></div>`,
  "a bar before the post": ({ text, name, date, id }) =>
    `<div class="reply-header"><div class="meta"><span>${date}</span> <a href="#post-${id}">#${id}</a></div></div><div class="reply"><div class="reply-author"><a href="/users/${name}/">${name}</a></div><div class="reply-content"><p>${text}</p></div></div>`,
  "plain text for a guest": ({ text, name, date, id }) =>
    `<div class="post"><div class="post-head">${id === 3 ? name : `<a href="/members/${name}">${name}</a>`} <time>${date}</time></div><div class="post-body"><p>${text}</p></div></div>`,
  "names that say nothing": ({ text, name, date }) =>
    `<div class="c1"><div class="c2"><div class="c3">${name}</div><div class="c4"><time datetime="${date}">${date}</time></div></div><div class="c5"><p>${text}</p></div></div>`,
};

test.each(Object.entries(SHAPES))("each post keeps its author and date, given as %s", (shape, post) => {
  const menu = '<nav><a href="/">Home</a> <a href="/members/">Members</a></nav>';
  const html = `<title>Outboard stalls</title>${menu}<div id="main"><h1>Outboard stalls</h1>${POSTS.map(post).join("")}</div>`;
  const { markdown } = extractPage(html, "https://boats.example/forum/threads/outboard-stalls.7/");
  const between = markdown.split(new RegExp(POSTS.map(({ text }) => text.slice(0, 30)).join("|")));
  expect(between).toHaveLength(POSTS.length + 1);
  for (const [at, { name, date }] of POSTS.entries()) {
    const beside = between[at + Number(shape.includes("below"))];
    expect(beside).toContain(name);
    expect(beside).toContain(date);
  }
  expect(markdown).not.toContain("2019");
});

const ROWS = {
  "a table for each": (line, text) =>
    `<tr class="athing"><td><table><tr><td class="ind"></td><td class="default"><div><span class="head">${line}</span></div><br><div class="comment"><div class="text">${text}</div><div class="reply"><a href="reply?id=1">reply</a></div></div></td></tr></table></td></tr>`,
  "a cell for each, with no names": (line, text) => `<tr><td><div>${line}</div><div>${text}</div></td></tr>`,
  "a row for the line and one for the text": (line, text) =>
    `<tr><td>${line}</td></tr><tr><td>${text}</td></tr>`,
};

test.each(Object.entries(ROWS))("a page that is not declared a thread keeps its posters, in %s", (_, row) => {
  // The last name holds a word that elsewhere marks the date of an account.
  const names = ["sailor_a", "sailor_b", "sailor_a", "joiner"];
  const rows = POSTS.map(({ text, id }, at) =>
    row(
      `<a href="user?id=${names[at]}">${names[at]}</a> <a href="item?id=${id}">${id} hours ago</a> | <a href="#1">parent</a> | <a href="#2">next</a>`,
      text,
    ),
  );
  const html = `<title>Outboard stalls</title><a href="news">Boat News</a><table>${rows.join("")}</table>`;
  const between = extractPage(html, "https://boats.example/item?id=7").markdown.split(
    new RegExp(POSTS.map(({ text }) => text.slice(0, 30)).join("|")),
  );
  for (const [at, { id }] of POSTS.entries()) {
    expect(between[at]).toContain(`[${names[at]}]`);
    expect(between[at]).toContain(`${id} hours ago`);
  }
});

test.skipIf(!hasShared)("a real thread tells the asker from the answerer (needs ../shared)", () => {
  const html = gunzipSync(readFileSync(sharedPath("pages/tune/0555.html.gz"))).toString();
  const credits = [...extractPage(html).markdown.matchAll(/#\d+ 2024-\d\d-\d\d [\d:]+\n\n\*\*(.+)\*\*/g)];
  expect(credits).toHaveLength(html.match(/class="postmsg"/g).length);
  const [asker, answerer, next] = credits.map(([, name]) => name);
  expect([answerer === asker, next === asker]).toEqual([false, true]);
});
