// The truth about entries, read from each generator's own markup by selectors that Delve does not share.
import { DomUtils } from "htmlparser2";
import { selectAll } from "../../../src/backends/common/markup.js";

type Element = ReturnType<typeof selectAll>[number];

export interface Truth {
  /** Its qualified name, as a programmer would type it. */
  query: string;
  /** Added to the query when the page has several entries of that name. */
  parameters?: string;
  anchor: string;
  signature: string;
  description: string;
  warning?: string;
  /** All of its text. */
  text: string;
}

export interface Reference {
  generator: string;
  debianPackage: string;
  /** Under /usr/share/doc. */
  files: string;
  /** The folder that is picked as the root. */
  root?: string;
  pages: RegExp;
  /** `isShared` tells whether another page's file has the same name. */
  entries(tree: Element, file: string, isShared: boolean): Truth[];
}

const text = (...nodes: (Element | undefined)[]): string =>
  nodes
    .map((node) => (node ? DomUtils.textContent(node) : ""))
    .join(" ")
    .replace(/\s+/g, " ")
    .trim();
const one = (selector: string, within: Element): Element | undefined => selectAll(selector, within)[0];
const next = (element: Element): Element => DomUtils.nextElementSibling(element) as Element;

function siblingsUntil(element: Element, stop: RegExp): Element[] {
  const after = next(element);
  return after && !stop.test(after.name) ? [after, ...siblingsUntil(after, stop)] : [];
}

function doxygen(tree: Element): Truth[] {
  return selectAll("h2.memtitle", tree).flatMap((title) => {
    const item = next(title);
    const name = text(one("td.memname", item))
      .replace(/<(?:[^<>]|<[^<>]*>)*>/g, "")
      .match(/[\w:]+$/)?.[0];
    const anchor = one("a", title)?.attribs.href.slice(1) ?? "";
    if (!name?.endsWith(text(title).replace(/^\W+|[( ].*/g, "")) || name.includes("operator")) return [];
    return {
      query: name.split("::").slice(-2).join("::"),
      parameters: selectAll("td.paramtype", item)
        .map((type) => text(type))
        .join(", "),
      anchor,
      signature: text(one("table.memname", item)),
      description: text(one(".memdoc > p:not(.definition, .reference)", item)),
      warning: text(one("dl.warning dd, dl.deprecated dd", item)),
      text: text(item),
    };
  });
}

const DOXYGEN_PAGES = /^(?:class|group__)(?!.*-members)[^/]+\.html$/;

export const REFERENCES: Reference[] = [
  {
    generator: "Javadoc",
    debianPackage: "openjdk-17-doc",
    files: "openjdk-17-jre-headless/api",
    pages: /^java\.(?!.*class-use).*\/[A-Z]\w+\.html$/,
    entries: (tree, file, isShared) =>
      selectAll("section.method-details section.detail", tree).map((entry) => {
        const [name, parameters] = entry.attribs.id.slice(0, -1).split("(");
        const path = file.slice(0, -".html".length).split("/");
        return {
          query: [...path.slice(isShared ? 1 : -1), name].join("."),
          parameters: parameters.replace(/\w+\.(?=\w)/g, "").replaceAll(",", ", "),
          anchor: entry.attribs.id,
          signature: text(one(".member-signature", entry)),
          description: text(selectAll(":scope > .block", entry).at(-1)),
          warning: text(one(".deprecation-block", entry)),
          text: text(entry),
        };
      }),
  },
  {
    generator: "rustdoc",
    debianPackage: "rust-doc",
    files: "rust-doc/html",
    root: "std/",
    pages: /^std\/.*(?:struct|enum|trait|primitive)\.\w+\.html$/,
    entries(tree, file, isShared) {
      for (const tooltip of selectAll(".notable-traits", tree)) DomUtils.removeElement(tooltip);
      const path = file.replace(/\w+\.(\w+)\.html$/, "$1").split("/");
      return selectAll("#implementations-list details.method-toggle, .methods > details", tree).flatMap(
        (entry) => {
          const anchor = one("summary [id]", entry)?.attribs.id ?? "";
          if (!/^(?:ty)?method\.\w+$/.test(anchor)) return [];
          return {
            query: [...path.slice(isShared ? 1 : -1), anchor.split(".")[1]].join("::"),
            anchor,
            signature: text(one("h4", entry)),
            description: text(one(":scope > .docblock > p", entry)),
            warning: text(one(".stab.unstable, .stab.deprecated", entry)),
            text: text(entry),
          };
        },
      );
    },
  },
  {
    generator: "Node's",
    debianPackage: "nodejs-doc",
    files: "nodejs/api",
    pages: /^(?!all\.)[\w-]+\.html$/,
    entries: (tree) =>
      selectAll("#apicontent :is(h3, h4, h5)", tree).flatMap((heading) => {
        const [signature, query, parameters] = /^(\w+\.\w+)\((.*)\)(?=#$)/.exec(text(heading)) ?? [];
        const body = siblingsUntil(heading, /^h\d$/);
        if (!signature) return [];
        return {
          query,
          parameters,
          anchor: one("a.mark", heading)?.attribs.id ?? "",
          signature,
          description: text(body.find(({ name }) => name === "p")),
          warning: text(body.find(({ attribs }) => /api_stability_[01]/.test(attribs.class))),
          text: text(...body),
        };
      }),
  },
  {
    generator: "Sphinx",
    debianPackage: "python3.11-doc",
    files: "python3.11/html",
    pages: /^library\/.*\.html$/,
    entries: (tree) =>
      selectAll("dl.py:is(.function, .method) > dt[id]", tree).map((term) => {
        const body = one(":scope > dd", term.parent as Element) as Element;
        return {
          query: term.attribs.id,
          anchor: term.attribs.id,
          signature: text(term),
          description: text(one(":scope > p", body)),
          warning: text(one(":scope > :is(.deprecated, .warning)", body)),
          text: text(body),
        };
      }),
  },
  {
    generator: "Doxygen",
    debianPackage: "libeigen3-doc",
    files: "libeigen3-dev/html",
    pages: /^class(?!.*(?:-members|_3_01))[^/]+\.html$/,
    entries: doxygen,
  },
  {
    generator: "Doxygen, for C",
    debianPackage: "libglfw3-doc",
    files: "libglfw3-dev/html",
    pages: DOXYGEN_PAGES,
    entries: doxygen,
  },
  {
    generator: "Doxygen, with no search",
    debianPackage: "libjsoncpp-doc",
    files: "libjsoncpp-doc",
    pages: DOXYGEN_PAGES,
    entries: doxygen,
  },
  {
    generator: "GTK-Doc",
    debianPackage: "libglib2.0-doc",
    files: "libglib2.0-doc/glib",
    pages: /^glib-.*\.html$/,
    entries: (tree) =>
      selectAll("div.refsect2", tree).flatMap((entry) => {
        const query = /^(\w+) \(\)$/.exec(text(one("h3", entry)))?.[1];
        if (!query) return [];
        return {
          query,
          anchor: one("a[name]", entry)?.attribs.name ?? "",
          signature: text(one("pre", entry)),
          description: text(one(":scope > p", entry)),
          warning: text(one(".warning > p", entry)),
          text: text(entry),
        };
      }),
  },
];
