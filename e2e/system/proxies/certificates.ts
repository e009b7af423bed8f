import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { mustRun } from "../../support/programs.js";

export interface Identity {
  key: Buffer;
  cert: Buffer;
}

export interface Authority {
  /** For NODE_EXTRA_CA_CERTS. */
  certificateFile: string;
  /** `names` are alternative names, such as `DNS:localhost`. With 0 `days` it expires as it is made. */
  issue(names: string[], days?: number): Promise<Identity>;
  /** The authority's own certificate, which is self-signed. */
  identity: Identity;
  remove(): void;
}

const NEW_KEY = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes";

/** A certificate authority that lasts for one test file, so that no key is ever committed. */
export async function createAuthority(name = "trusted"): Promise<Authority> {
  const folder = mkdtempSync(join(tmpdir(), "delve-authority-"));
  const openssl = (line: string) => mustRun("openssl", line.split(" "), { cwd: folder });
  const identityOf = (file: string): Identity => ({
    key: readFileSync(join(folder, `${file}.key`)),
    cert: readFileSync(join(folder, `${file}.pem`)),
  });
  await openssl(`req -x509 ${NEW_KEY} -keyout ca.key -out ca.pem -days 2 -subj /CN=${name}`);

  return {
    certificateFile: join(folder, "ca.pem"),
    identity: identityOf("ca"),
    async issue(names, days = 2) {
      await openssl(
        `req ${NEW_KEY} -keyout leaf.key -out leaf.csr -subj /CN=leaf -addext subjectAltName=${names}`,
      );
      await openssl(
        `x509 -req -in leaf.csr -CA ca.pem -CAkey ca.key -copy_extensions copy -days ${days} -out leaf.pem`,
      );
      return identityOf("leaf");
    },
    remove: () => rmSync(folder, { recursive: true }),
  };
}
