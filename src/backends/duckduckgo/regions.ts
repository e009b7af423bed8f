/** Any other value, and above all `wt-wt` for no region, is reported to earn a CAPTCHA. The country comes first. */
const REGIONS =
  `ar-es at-de au-en be-fr be-nl bg-bg br-pt ca-en ca-fr ch-de ch-fr cl-es cn-zh co-es ct-ca cz-cs de-de dk-da
  ee-et es-ca es-es fi-fi fr-fr gr-el hk-tzh hr-hr hu-hu id-en ie-en il-en in-en is-is it-it jp-jp kr-kr lt-lt lv-lv mx-es
  my-en nl-nl no-no nz-en pe-es ph-en pk-en pl-pl pt-pt ro-ro ru-ru se-sv sg-en sk-sk sl-sl th-en tr-tr tw-tzh ua-uk uk-en
  us-en us-es vn-en xa-ar za-en`.split(/\s+/);
const DEFAULT_REGION = "us-en";

/** Its own names for a few countries. */
const COUNTRIES: Record<string, string> = { gb: "uk", si: "sl", eg: "xa", sa: "xa" };

function countryOf(tag: string): string {
  const country = new Intl.Locale(tag).maximize().region?.toLowerCase() ?? "";
  return COUNTRIES[country] ?? country;
}

/** The region for the language in the tag's country, or else the one where the language is most at home. */
export function regionOf(tag: string | undefined): string {
  if (!tag) return DEFAULT_REGION;
  const { language, script } = new Intl.Locale(tag).maximize();
  const [country, home] = [countryOf(tag), countryOf(`${language}-${script}`)];
  const names = [country, home].map((place) => `${place}-${script === "Hant" ? "tzh" : language}`);
  return (
    names.find((name) => REGIONS.includes(name)) ??
    REGIONS.find((name) => name.startsWith(`${home}-`)) ??
    DEFAULT_REGION
  );
}
