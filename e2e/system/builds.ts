import { existsSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import type { Builds } from "../../fixtures/pages/sites-built.js";
import { CACHE, mustRun } from "../support/programs.js";

/** The files of an npm package, in the cache. Nothing of it is run. */
async function unpacked(name: string, version: string): Promise<string> {
  const cwd = join(CACHE, "builds", `${name}-${version}`);
  if (!existsSync(join(cwd, "package", "package.json"))) {
    mkdirSync(cwd, { recursive: true });
    await mustRun("npm", ["pack", `${name}@${version}`, "--ignore-scripts", "--pack-destination", cwd], {
      cwd,
    });
    await mustRun("tar", ["-xzf", `${name}-${version}.tgz`], { cwd });
  }
  return join(cwd, "package");
}

/** They are no dependencies of ours: docsify's install script breaks an install from git, and Swagger UI's reports home. */
export const BUILDS: Builds = {
  docsify: await unpacked("docsify", "5.0.0"),
  swaggerUi: await unpacked("swagger-ui-dist", "5.36.0"),
};
