import { loadModel, type Model } from "./model/model.js";
import stored from "./model.json" with { type: "json" };

/** Apart from the model's code, so that training can run while the stored model is out of date. */
export const MODEL: Model = loadModel(stored);
