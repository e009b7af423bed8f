// What a file is, by its path.
import { MEGABYTE } from "../../../config/limits.js";

/** A larger text file is nearly always data, or made by a program. */
export const MAX_FILE_BYTES: number = MEGABYTE;

/** An `aside` is of use only now and then: a test, an example, a translation or an old version's manual. */
export type Kind = "docs" | "source" | "configuration" | "aside";

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join("|")})`;
const inFolder = (names: string): RegExp => new RegExp(`(?:^|/)${anyOf(names)}/`, "i");
const endingIn = (extensions: string): RegExp => new RegExp(`\\.${anyOf(extensions)}$`, "i");

const PASSED_OVER = [
  inFolder(`vendor(?:ed|s)? _vendor node_modules bower_components third[-_]?party 3rd[-_]?party Godeps Pods \\.yarn
    site-packages \\.?venv __pycache__ __snapshots__ _?_?generated_?_? autogen _build _site \\.git`),
  // Deeper down, these are as often the names of a project's own parts.
  /^(?:deps|extern(?:als?)?|dist|out|target|coverage)\//,
  endingIn(`7z a aar apk avif bin bmp bz2 class ckpt crt dat db deb der dll dmg docx? dylib eot epub exe flac gif gz h5
    icns ico idx iso jar jks jpe?g key keystore lib mo mov mp[34] npy npz o obj od[pst] ogg onnx otf p12 pack parquet pdf
    pem pfx pickle pkl png pptx? psd pt pyc rar rdb rpm safetensors so sqlite3? svg tar tgz tiff? ttf war wasm wav
    web[mp] whl woff2? xcf xlsx? xz zip zst`),
  endingIn(`lock lockb lockfile sum resolved map snap golden log pot? [ct]sv jsonl pbxproj min\\.\\w+ bundle\\.js pb\\.\\w+
    pb\\.gw\\.go g\\.dart designer\\.cs`),
  /(?:-lock\.(?:json|ya?ml)|npm-shrinkwrap\.json|_pb2(?:_grpc)?\.pyi?|[._]gen(?:erated)?\.\w+|\.DS_Store)$/,
  /(?:^|\/)(?:zz_generated[^/]*|configure|config\.(?:guess|sub)|ltmain\.sh|aclocal\.m4|gradlew(?:\.bat)?|mvnw)$/,
];
const ASIDE = [
  inFolder(`tests? testing _*tests_* specs? e2e test[-_]?data _*fixtures_* _*mocks_* bench(?:marks?|es)? examples? samples?
    demos? versioned_docs i18n l10n locales? translations? changelog(?:\\.d)? \\.[\\w-]+`),
  /(?:^|\/)(?:test[-_][^/]*|[^/]*[-_.](?:test|spec)\.\w+|\.[^/]*)$/,
  /(?:^|\/)(?:licen[cs]e|copying|notice|authors|contributors|code[-_]of[-_]conduct)[^/]*$/i,
  /(?:^|\/)docs?\/(?:.*\/)?(?:de|es|fa|fr|id|it|ja|ko|pl|pt|ru|tr|uk|vi|zh)(?:[-_][a-z]{2,4})?\//i,
  /[-_.](?:cn|de|es|fr|ja|jp|ko|kr|pt|ru|tr|zh)(?:[-_][a-z]{2,4})?\.(?:md|rst)$/i,
];
const PROSE = endingIn(
  "mdx? markdown mdown re?st adoc asciidoc txt org pod rdoc textile texi [rq]md ipynb [1-8]",
);
const NOT_PROSE =
  /(?:^|\/)(?:CMakeLists|requirements[\w.-]*|constraints|robots)\.txt$|(?:^|\/)(?:BUILD|WORKSPACE|BUCK|PKGBUILD|APKBUILD)$/;
/** README, INSTALL, 00-RELEASENOTES. */
const CAPITALS = /(?:^|\/)[A-Z\d][A-Z\d_-]+$|(?:^|\/)(?:ChangeLog|Changes|Readme)$/;
const CONFIGURATION = [
  endingIn(
    "ac am bzl cfg cmake conf env example gemspec gradle in ini json[c5]? mk mod properties service toml txt xml ya?ml",
  ),
  // Makefile, Dockerfile. Any other name with no ending is usually a script's.
  /(?:^|\/)[A-Z][^/.]*$/,
];
/** The folders of `com.example` or `org.acme.vendor` say nothing of what is in them. */
const PACKAGE = /(?<=(?:^|\/)src\/\w+\/(?:java|kotlin|scala)\/).*\//;

export const isProse = (path: string): boolean =>
  (PROSE.test(path) || CAPITALS.test(path)) && !NOT_PROSE.test(path);

export const isReadme = (path: string): boolean => /(?:^|\/)readme(?:\.\w+)?$/i.test(path);

/**
 * Gives nothing for a file that is not worth a request. `path` is from the picked folder down, so whoever picks
 * `vendor/` or `tests/` gets what is in it.
 */
export function kindOf(path: string, bytes: number): Kind | undefined {
  const telling = path.replace(PACKAGE, "");
  const fits = (pattern: RegExp): boolean => pattern.test(telling);
  if (bytes === 0 || bytes > MAX_FILE_BYTES || PASSED_OVER.some(fits)) return undefined;
  if (ASIDE.some(fits)) return "aside";
  return isProse(path) ? "docs" : CONFIGURATION.some(fits) ? "configuration" : "source";
}

/** Whether a file says at its top that a program made it, or has no lines to speak of. */
export const isGenerated = (text: string): boolean =>
  /@generated\b|\bgenerated\b.{0,80}\bDO NOT (?:EDIT|MODIFY)\b/i.test(text.slice(0, 500)) ||
  text.length > 1000 * (text.split("\n", 1000).length + 5);
