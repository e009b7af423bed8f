/** A model has arguments to pass, and a person has buttons, so a note may read otherwise for each. Empty says nothing. */
export type Wording = string | { model: string; person: string };

/** What happened, and how a model can call the tool about it. */
export const advised = (fact: string, advice: string): Wording => ({
  model: advice ? `${fact} ${advice}` : fact,
  person: fact,
});

export const modelOnly = (model: string): Wording => ({ model, person: "" });
