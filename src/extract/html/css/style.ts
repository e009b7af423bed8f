import type { Declarations } from "./declarations.js";
import { MAIN_SCREEN } from "./media.js";
import type { Selector } from "./selector.js";

/** Declarations that reach an element. Those of its `style` attribute have no selector. */
export interface Source {
  declarations: Declarations;
  screens: number;
  selector?: Selector;
}

/** The value of a property that depends on a variable which the page itself does not set. */
const UNKNOWN = "unknown";
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/;
const NO_EFFECT = /^(?:none|auto|static|transparent|initial|unset|0[a-z%]*)$/;
const MAX_VARIABLES = 8;

/** What the cascade gives one element, on one screen. It knows nothing of inheritance but for variables. */
export class Style {
  /** The strongest first. */
  readonly sources: Source[];
  private readonly outer: () => Style | undefined;
  private variables: Map<string, string | undefined> | undefined;
  private readonly screen: number;

  constructor(sources: Source[], outer: () => Style | undefined, screen: number = MAIN_SCREEN) {
    this.sources = sources;
    this.outer = outer;
    this.screen = screen;
  }

  on(screen: number): Style {
    return new Style(this.sources, this.outer, screen);
  }

  /** With these declarations too, over all but the element's own. */
  with({ declarations }: Source): Style {
    const own = this.sources.filter(({ selector }) => !selector);
    return new Style(
      [...own, { declarations, screens: this.screen }, ...this.sources],
      this.outer,
      this.screen,
    );
  }

  get(property: string): string | undefined {
    let value = this.declared(property);
    for (let count = 0; value?.includes("var("); count++) {
      const [whole, name = "", fallback] = VARIABLE.exec(value) ?? [];
      const found = this.variable(name) ?? fallback?.trim();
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

  private variable(name: string): string | undefined {
    this.variables ??= new Map();
    if (!this.variables.has(name))
      this.variables.set(name, this.declared(name) ?? this.outer()?.variable(name));
    return this.variables.get(name);
  }

  private declared(property: string): string | undefined {
    let normal: string | undefined;
    for (const { declarations, screens } of this.sources) {
      if (!(screens & this.screen)) continue;
      const important = declarations.important?.get(property);
      if (important) return important;
      normal ??= declarations.normal.get(property);
    }
    return normal;
  }
}
