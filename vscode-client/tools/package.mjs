// Packs the built extension: universal by default, or with `--target` and `--server` for one platform.
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import process from "node:process";
import { parseArgs } from "node:util";
import { createVSIX } from "@vscode/vsce";

const text = { type: "string" };
const { target, server, out } = parseArgs({ options: { target: text, server: text, out: text } }).values;
const packagePath = resolve(out ?? `../dist/smellwise-${target ?? "universal"}.vsix`);

// VS Code shows a README's images only from the web, so they are left out unless their address is known.
const baseImagesUrl = process.env.SMELLWISE_IMAGES_URL;
const readme = readFileSync("README.md", "utf8");

const stage = mkdtempSync(join(tmpdir(), "smellwise-vsix-"));
try {
  for (const part of ["package.json", "dist", "media", "schemas"]) cpSync(part, join(stage, part), { recursive: true });
  if (server) cpSync(server, join(stage, "server"), { recursive: true });
  writeFileSync(join(stage, "README.md"), baseImagesUrl ? readme : readme.replace(/^!\[.*\s*/gm, ""));
  writeFileSync(join(stage, ".vscodeignore"), "");
  mkdirSync(dirname(packagePath), { recursive: true });
  await createVSIX({
    cwd: stage,
    packagePath,
    target,
    baseImagesUrl,
    dependencies: false,
    allowMissingRepository: true,
    skipLicense: true,
  });
} finally {
  rmSync(stage, { recursive: true });
}
