// Solves the lion and the bat in every space, and replaces their solutions and certificates in this folder.
//   node results/certificates/write.js
import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import * as oja from '../../dist/src/index.js';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

for (const name of ['lion', 'bat']) {
  const graph = await oja.readInstance(at(`../../instances/papers/${name}.json`));
  for (const within of ['vertex', 'edge', 'face', 'program']) {
    for (const minimize of ['multiplications', 'total']) {
      const options = { within, minimize, threads: 1, iterations: 5_000_000 };
      const { solution, certificate } = await oja.certify(graph, await oja.solve(graph, options), options);
      if (!solution.optimal) throw new Error(`the ${name} is not certified within ${within}`);
      await writeFile(at(`${name}-${within}-${minimize}.json`), oja.formatJson(solution));
      await writeFile(at(`${name}-${within}-${minimize}.proof`), `${certificate.join('\n')}\n`);
    }
  }
}
