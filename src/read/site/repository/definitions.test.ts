import { expect, test } from "vitest";
import { definitionsIn } from "./definitions.js";

/** Each as its names and its lines, from 1, with the comment above it. */
const outline = (code: string) =>
  definitionsIn(code.split("\n")).map(({ names, start, end }) => `${names.join("=")} ${start + 1}-${end}`);

test.each([
  [
    "C",
    "#define MAX 3\nint heat(int cone);\n/* Fires.\n int fake(void) { */\nstatic struct pot *\nfire(int a,\n     int b)\n{\n  int local = heat(a);\n#define INNER 1\nfail:\n  return 0;\n}\ntypedef struct {\n  int a;\n} pot_t;\nstatic const char *names[] = {\n  0\n};",
    ["MAX 1-1", "fire 3-13", "pot_t 14-16", "names 17-19"],
  ],
  [
    "Python",
    'LIMIT: int = 3\n\n@cached\nclass Oven(Base):\n    """Doc.\n\ndef fake():\n    """\n    async def heat(\n        self,\n    ):\n        local = 1\n\nprint(Oven)',
    ["LIMIT 1-1", "Oven 3-12", "heat 9-12"],
  ],
  [
    "Go",
    "// Heat heats.\nfunc (o *Oven) Heat() {\n\tx := 1\n}\n\ntype Pot struct {\n\tSize int\n}\n\nconst (\n\tLow Cone = iota\n\tHigh\n)\n\nvar soak time.Duration = 3",
    ["Oven.Heat 1-4", "Pot 6-8", "Low 11-11", "High 12-12", "soak 15-15"],
  ],
  [
    "Ruby",
    "module Kiln\n  MAX = 3\n  def self.fire!(pot)\n    x = 1\n  rescue Crack\n    nil\n  end\nend",
    ["Kiln 1-8", "MAX 2-2", "fire 3-7"],
  ],
  [
    "JavaScript",
    'const fs = require("fs");\n/**\n * Sends.\n */\n\nres.send = function send(body) {\n  const x = 1;\n};\nexport class Oven {\n  async heat(cone) {\n    if (cone) {\n    }\n  }\n}\ndescribe("x", function () {\n});',
    ["res.send 2-8", "Oven 9-14", "heat 10-13"],
  ],
  [
    "Rust",
    "#[derive(Debug)]\npub struct Pot {\n    size: u8,\n}\nimpl<T> Fire for Pot {\n    pub(crate) const fn new<T>() -> Self\n    where\n        T: Copy,\n    {\n    }\n}\npub const MAX: usize = 3;",
    ["Pot 1-4", "Pot 5-11", "new 6-10", "MAX 12-12"],
  ],
  [
    "Java",
    "public final class Oven {\n  private static final int MAX = 3;\n  @Override\n  public <T> List<T> heat(int cone) throws Crack {\n    return fire(cone);\n  }\n}",
    ["Oven 1-7", "MAX 2-2", "heat 3-6"],
  ],
  [
    "Java's interfaces, enums and annotations",
    "interface Kiln {\n  Kiln timeout(int ms);\n}\nenum Cone {\n  low(1),\n  High {\n    int heat() {\n    }\n  };\n  abstract int heat();\n}\npublic @interface Hot {\n}\nclass Oven {\n  public @Nullable Map.Entry<K, V> first(int a)\n      throws Crack {\n  }\n  @Override public int size() {\n  }\n}",
    [
      "Kiln 1-3",
      "timeout 2-2",
      "Cone 4-11",
      "low 5-5",
      "High 6-9",
      "heat 7-8",
      "heat 10-10",
      "Hot 12-13",
      "Oven 14-20",
      "first 15-17",
      "size 18-19",
    ],
  ],
  [
    "C++",
    "class KILN_API Oven : public Base {\n public:\n  void heat();\n  virtual int cone() const = 0;\n};\nOven::Oven(int a)\n    : a_(a),\n      b_(0) {\n}\nPot& Oven::operator[](int at) {\n}\nbool operator==(Pot a, Pot b) {\n}\ntemplate <class T> struct Shelf {\n};",
    ["Oven 1-5", "cone 4-4", "Oven::Oven 6-9", "Oven::operator[] 10-11", "operator== 12-13", "Shelf 14-15"],
  ],
  [
    "TypeScript",
    "interface Kiln {\n  fire(pot: Pot): void;\n}\nclass Oven {\n  map<U = string>(f: (pot: Pot) => U = same): U {\n  }\n}\noven.on(function () {\n});",
    ["Kiln 1-3", "fire 2-2", "Oven 4-7", "map 5-6"],
  ],
  ["CMake", 'option(KILN_TESTS "Build them" ON)\nif(KILN_TESTS)\nendif()', ["KILN_TESTS 1-1"]],
])("the definitions of %s", (_language, code, expected) => {
  expect(outline(code)).toEqual(expected);
});
