/** A model has arguments to pass, and a person has buttons, so a note may read otherwise for each. Empty says nothing. */
export type Wording = string | { model: string; person: string };

/** What happened, and how a model can call the tool about it. */
export const advised = (fact: string, advice: string): Wording => ({
  model: advice ? `${fact} ${advice}` : fact,
  person: fact,
});

/** The advice after a question that found little: to give `some` likely words, or `other` ones. */
export type Retry = "some" | "other" | undefined;

export const askAgain = (retry: Retry, whose: "page" | "site"): string =>
  retry
    ? `ask again with ${retry === "other" ? "other " : ""}likely_words: about six of the ${whose}'s own words for it`
    : "";

export const modelOnly = (model: string): Wording => ({ model, person: "" });
