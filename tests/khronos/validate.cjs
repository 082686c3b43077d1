// Fails where the Khronos validator finds an error in a .glb under the folders given, or where a folder holds none.
const fs = require('node:fs');
const path = require('node:path');
const validator = require('gltf-validator');

async function errorsIn(file) {
  const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 1000 });
  return report.issues.messages.filter((issue) => issue.severity === 0);
}

async function main(folders) {
  for (const folder of folders) {
    const files = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.glb'));
    let refused = 0;
    for (const name of files) {
      const errors = await errorsIn(path.join(folder, name));
      for (const error of errors.slice(0, 5)) console.error(`${name}: ${error.pointer}: ${error.message}`);
      if (errors.length > 0) refused += 1;
    }
    console.log(`${folder}: the Khronos validator accepts ${files.length - refused} of ${files.length} GLBs`);
    if (files.length === 0 || refused > 0) process.exitCode = 1;
  }
}

main(process.argv.slice(2));
