import type { Declarations } from "./declarations.js";
import { MAIN_SCREEN } from "./media.js";

/** Declarations that reach an element. Those of its own attributes have no specificity. */
export interface Source {
  declarations: Declarations;
  screens: number;
  specificity?: number;
}

/** The value of a property that depends on a variable which the page itself does not set. */
const UNKNOWN = "unknown";
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/;
const NO_EFFECT = /^(?:none|auto|static|transparent|initial|unset|0[a-z%]*)$/;
const MAX_VARIABLES = 8;

/** What the cascade gives one element, on one screen. It knows nothing of inheritance but for variables. */
export class Style {
  /** Gives those that set a property, the strongest first. */
  readonly sourcesOf: (property: string) => Source[];
  /** Gives the style that variables are inherited from. */
  private readonly outer: () => Style | undefined;
  private readonly screen: number;
  private readonly known = new Map<string, string | undefined>();

  constructor(sourcesOf: Style["sourcesOf"], outer: () => Style | undefined, screen: number = MAIN_SCREEN) {
    this.sourcesOf = sourcesOf;
    this.outer = outer;
    this.screen = screen;
  }

  on(screen: number): Style {
    return new Style(this.sourcesOf, this.outer, screen);
  }

  /** With these declarations too, over all but the element's own. */
  with({ declarations }: Source): Style {
    const { outer, screen } = this;
    const sourcesOf = (property: string): Source[] => {
      const sources = this.sourcesOf(property);
      return sources.toSpliced(Number(sources[0]?.specificity === undefined), 0, {
        declarations,
        screens: screen,
      });
    };
    return new Style(sourcesOf, outer, screen);
  }

  get(property: string): string | undefined {
    let value = this.declared(property);
    for (let count = 0; value?.includes("var("); count++) {
      const [whole, name = "", fallback] = VARIABLE.exec(value) ?? [];
      const found = this.declared(name) ?? fallback?.trim();
      if (!whole || found === undefined || count === MAX_VARIABLES) return UNKNOWN;
      value = value.replace(whole, () => found);
    }
    return value;
  }

  /** Whether the property is set to anything that has an effect. */
  has(property: string): boolean {
    const value = this.get(property);
    return value !== undefined && !NO_EFFECT.test(value);
  }

  private declared(property: string): string | undefined {
    if (this.known.has(property)) return this.known.get(property);
    let normal: string | undefined;
    let important: string | undefined;
    for (const { declarations, screens } of this.sourcesOf(property)) {
      if (!(screens & this.screen)) continue;
      important ??= declarations.values.important?.get(property);
      normal ??= declarations.values.normal.get(property);
    }
    const value = important ?? normal ?? (property[0] === "-" ? this.outer()?.declared(property) : undefined);
    this.known.set(property, value);
    return value;
  }
}
