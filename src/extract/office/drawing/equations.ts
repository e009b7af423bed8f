// Office's equations, as TeX.
import { composeTex, escapeTex } from "../../html/clean/mathml.js";
import { symbolOf } from "../../symbols.js";
import { child, elements, settingOf, switchOf, textIn, type Xml } from "../xml.js";

const OPERATORS: Record<string, string> = {
  "∑": "\\sum",
  "∏": "\\prod",
  "∫": "\\int",
  "∬": "\\iint",
  "∮": "\\oint",
};
const script = (mark: string, tex: string): string => tex && `${mark}{${tex}}`;

export function texOfEquation(node: Xml | undefined): string {
  if (!node || node.name.endsWith("Pr") || node.name === "del" || node.name === "moveFrom") return "";
  const part = (name: string): string => texOfEquation(child(node, name));
  const parts = (name?: string): string[] => elements(node, name).map(texOfEquation);
  const properties = child(node, `${node.name}Pr`);
  const setting = (name: string): string | undefined => settingOf(properties, name);
  switch (node.name) {
    case "t":
      return escapeTex(textIn(node));
    case "sym":
      return symbolOf(node.attributes.font, Number.parseInt(node.attributes.char ?? "", 16));
    case "f":
      return setting("type") === "noBar"
        ? `{${part("num")} \\atop ${part("den")}}`
        : composeTex("mfrac", [part("num"), part("den")]);
    case "sSup":
      return composeTex("msup", [part("e"), part("sup")]);
    case "sSub":
      return composeTex("msub", [part("e"), part("sub")]);
    case "sSubSup":
      return composeTex("msubsup", [part("e"), part("sub"), part("sup")]);
    case "sPre":
      return `{}${script("_", part("sub"))}${script("^", part("sup"))}${part("e")}`;
    case "rad":
      return part("deg") ? composeTex("mroot", [part("e"), part("deg")]) : composeTex("msqrt", [part("e")]);
    case "nary": {
      const sign = setting("chr") ?? "∫";
      return `${OPERATORS[sign] ?? sign}${script("_", part("sub"))}${script("^", part("sup"))} ${part("e")}`;
    }
    case "d":
      return (
        escapeTex(setting("begChr") ?? "(") +
        parts("e").join(setting("sepChr") ?? "|") +
        escapeTex(setting("endChr") ?? ")")
      );
    case "func":
      return `${composeTex("mi", [part("fName")])}{${part("e")}}`;
    case "limLow":
      return `${composeTex("mi", [part("e")]).trim()}_{${part("lim")}}`;
    case "limUpp":
      return composeTex("mover", [part("e"), part("lim")]);
    case "acc":
      return composeTex("mover", [part("e"), setting("chr") ?? "\u0302"]);
    case "bar":
      return `\\${setting("pos") === "top" ? "over" : "under"}line{${part("e")}}`;
    case "groupChr":
      return `\\${setting("pos") === "top" ? "over" : "under"}set{${setting("chr") ?? "⏟"}}{${part("e")}}`;
    case "phant":
      return switchOf(properties, "show") === false ? "" : part("e");
    case "m":
      return composeTex("mtable", parts("mr"));
    case "mr":
      return composeTex("mtr", parts("e"));
    case "eqArr":
      return composeTex("mtable", parts("e"));
    case "oMathPara":
      return parts("oMath").join(" \\\\ ");
    default:
      return parts().join("");
  }
}
